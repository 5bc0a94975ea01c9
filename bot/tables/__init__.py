"""A table's life: lobby, seats, clocks and stand-ins. Knows nothing of Discord."""
