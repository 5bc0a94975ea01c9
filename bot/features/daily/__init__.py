"""The daily deals: the same four for a whole server, and a board for each day."""
