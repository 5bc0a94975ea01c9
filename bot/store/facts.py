"""Single values that the bot keeps about itself."""

from bot.store.sql import Connection


def get(db: Connection, name: str) -> str | None:
    value = db.execute("SELECT value FROM facts WHERE name = :name", name=name).scalar()
    return None if value is None else str(value)


def put(db: Connection, name: str, value: str) -> None:
    query = "INSERT INTO facts VALUES (:name, :value) ON CONFLICT (name) DO UPDATE SET value = excluded.value"
    db.execute(query, name=name, value=value)
