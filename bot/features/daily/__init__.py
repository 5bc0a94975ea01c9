"""The daily deals: the same four for a whole server, a board for each day, streaks and reminders."""
