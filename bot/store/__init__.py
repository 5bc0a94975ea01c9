"""Storage, in SQLite or PostgreSQL.

Each query is a plain function of a SQLAlchemy `Connection`, run whole by `Database.read` or `Database.write`.
"""
