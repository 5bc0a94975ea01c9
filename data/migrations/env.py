"""What Alembic runs: the migrations, on the connection and in the transaction that `bot.store.migrating` gives."""

from alembic import context

context.configure(context.config.attributes["connection"], transactional_ddl=True)
context.run_migrations()
