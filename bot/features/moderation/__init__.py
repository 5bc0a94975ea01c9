"""What moderators do to tables and results, and the log of it."""
