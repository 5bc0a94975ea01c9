"""The real bot under load, with only Discord's network replaced. docs/figures.md gives the method."""
