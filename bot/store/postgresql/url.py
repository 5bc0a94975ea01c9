"""The address of a PostgreSQL database, in the spellings that hosts give."""

import re
from dataclasses import dataclass, field
from typing import Self

import sqlalchemy

from bot.store.errors import DatabaseUnavailable

_SCHEME = re.compile(r"(?i)postgres(ql)?(\+\w+)?://")
_OTHERS_MODES = {"true": "require", "1": "require", "no-verify": "require", "false": "disable", "0": "disable"}
_DEFAULTS = {
    "application_name": "twentynine",
    "connect_timeout": "5",
    # These give up a connection whose far end has vanished within seconds, and not hours.
    "keepalives_idle": "3",
    "keepalives_interval": "1",
    "keepalives_count": "3",
    "tcp_user_timeout": "6000",
}


def is_url(text: str) -> bool:
    return _SCHEME.match(text) is not None


@dataclass(frozen=True)
class Url:
    """As text it has no user, password or option, so it is safe in any message."""

    parameters: dict[str, str] = field(repr=False)  # by libpq's names

    @classmethod
    def parse(cls, text: str) -> Self:
        """Raises `DatabaseUnavailable`, and quotes none of the text."""
        login, at, place = text.rpartition("@")  # people leave an @ in a password unescaped
        try:
            url = sqlalchemy.make_url(login.replace("@", "%40") + at + place)
        except (sqlalchemy.exc.ArgumentError, ValueError):
            raise DatabaseUnavailable(
                "PostgreSQL's URL cannot be read. Write it as postgresql://user:password@host:5432/database"
            ) from None
        given = url.translate_connect_args(username="user", database="dbname")
        given |= {name: values[-1] for name, values in url.normalized_query.items()}
        if mode := given.get("sslmode") or given.get("ssl"):
            given["sslmode"] = _OTHERS_MODES.get(mode, mode)
        return cls({name: str(value) for name, value in given.items()})

    def with_defaults(self) -> dict[str, str]:
        """What to connect with."""
        from psycopg.pq import Conninfo

        known = {option.keyword.decode() for option in Conninfo.get_defaults()}
        given = {name: value for name, value in self.parameters.items() if name in known}
        return _DEFAULTS | given | {"client_encoding": "utf8"}

    def __str__(self) -> str:
        host, port, name = (self.parameters.get(each, "") for each in ("host", "port", "dbname"))
        return f"postgresql://{host}{port and ':'}{port}/{name}"
