"""Playing at a table: opening one, its lobby, moves, and coming and going."""
