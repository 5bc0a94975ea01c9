"""Making a new database from the schema, and bringing an older one up to it with Alembic.

A revision's id is its file's number, and is the version that `doctor` shows. To change the schema, edit `schema.py` and
add the next file to `data/migrations/versions`, such as `011_reminders.py`:

    revision = "011"
    down_revision = "010"

    def upgrade() -> None:
        op.add_column("servers", sa.Column("reminded_at", sa.Double))

It runs on both databases, in one transaction. Of the bot's code it may import only the type `schema.WHOLE`, since the
rest will change. To change a column, use `op.batch_alter_table`, which rebuilds the table on SQLite.
"""

from sqlalchemy import Column, Connection, MetaData, PrimaryKeyConstraint, String, Table, inspect

from bot import DATA
from bot.store import schema

FOLDER = DATA / "migrations"
VERSIONS = sorted(int(file.name[:3]) for file in (FOLDER / "versions").glob("[0-9][0-9][0-9]_*.py"))
LATEST = VERSIONS[-1]

# Alembic's own. Knowing it spares every start that migrates nothing the time and memory of importing Alembic.
ALEMBIC_VERSION = Table(
    "alembic_version",
    MetaData(),
    Column("version_num", String(32)),
    PrimaryKeyConstraint("version_num", name="alembic_version_pkc"),
)


def create(db: Connection) -> None:
    schema.METADATA.create_all(db, checkfirst=False)
    for trigger in schema.TRIGGERS[db.dialect.name]:
        db.exec_driver_sql(trigger)
    ALEMBIC_VERSION.create(db)
    db.execute(ALEMBIC_VERSION.insert().values(version_num=f"{LATEST:03}"))


def upgrade(db: Connection, version: int) -> None:
    """Run every migration after this version, in the caller's transaction."""
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": db})
    config.set_main_option("script_location", str(FOLDER).replace("%", "%%"))
    if not inspect(db).has_table(ALEMBIC_VERSION.name):  # 1.0.0 and 1.1.0 kept their number elsewhere
        command.stamp(config, f"{max(each for each in VERSIONS if each <= version):03}")
    command.upgrade(config, "head")
