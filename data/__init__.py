"""Shipped, read-only files: migrations, translations and learned tables."""
