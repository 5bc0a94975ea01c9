"""SQLite. Each query is a plain function of a connection, run whole by `Database.read` or `Database.write`."""
