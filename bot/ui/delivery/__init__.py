"""Making Discord show the present state. It can always be run again, and never fails a move."""
