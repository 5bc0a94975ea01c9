"""The store, as screens and commands use it."""

from collections.abc import Callable

from bot.store import people, servers
from bot.store.cached import Cached
from bot.store.database import Database


class Records:
    """The database, the settings that are kept in memory, and the clock that stamps what is written."""

    def __init__(self, database: Database, now: Callable[[], float]) -> None:
        self.database = database
        self.now = now
        self.configs = Cached(database, servers.load_config, servers.save_config)
        self.preferences = Cached(database, people.load_preferences, people.save_preferences)
