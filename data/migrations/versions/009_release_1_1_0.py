"""From 1.0.0 to 1.1.0, by the scripts that 1.1.0 ran. PostgreSQL came with 1.1.0, so they are for SQLite alone."""

import sqlite3
from pathlib import Path

from alembic import op

revision = "009"
down_revision = "003"


def upgrade() -> None:
    db = op.get_bind()
    reached = db.exec_driver_sql("PRAGMA user_version").scalar_one()
    for script in sorted((Path(__file__).parents[1] / "sqlite_1_1_0").glob("*.sql")):
        if int(script.name[:3]) > reached:
            statement = ""
            for line in script.read_text(encoding="utf-8").splitlines(keepends=True):
                if sqlite3.complete_statement(statement := statement + line):  # `executescript` would commit
                    db.exec_driver_sql(statement)
                    statement = ""
