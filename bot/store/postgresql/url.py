"""The address of a PostgreSQL database. libpq reads it, so it means what it would to psql."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Self

from bot.store.errors import DatabaseUnavailable

_DRIVER = re.compile(r"^(postgres(?:ql)?)\+\w+(?=://)")  # as SQLAlchemy writes it
_FORM = "Write the address alone, as postgresql://user:password@host:5432/database"
_DEFAULTS = {
    "application_name": "twentynine",
    "connect_timeout": "5",
    # These give up a connection whose far end has vanished within seconds, and not hours.
    "keepalives_idle": "3",
    "keepalives_interval": "1",
    "keepalives_count": "3",
    "tcp_user_timeout": "6000",
}


@dataclass(frozen=True)
class Url:
    """As text it has no user, password or option, so it is safe in any message."""

    parameters: dict[str, str] = field(repr=False)  # by libpq's names

    @classmethod
    def parse(cls, text: str, variables: Mapping[str, str] | None = None) -> Self:
        """`variables` stand in for libpq's `PG…` where those are unset. Raises `DatabaseUnavailable`."""
        from psycopg import ProgrammingError
        from psycopg.conninfo import conninfo_to_dict
        from psycopg.pq import Conninfo

        try:
            given = {name: str(value) for name, value in conninfo_to_dict(_DRIVER.sub(r"\1", text)).items()}
        except ProgrammingError as error:  # its words may quote the password
            unknown = re.search(r'invalid (?:URI query parameter:|connection option) "([a-z_]+)"', str(error))
            cause = f"has no option called {unknown[1]}. Correct it, or take it out" if unknown else None
            raise DatabaseUnavailable(f"PostgreSQL's URL {cause or f'cannot be read. {_FORM}'}.") from None
        if "@" in given.get("host", "")[1:] + given.get("dbname", "") or re.search(r"[^\d,]", given.get("port", "")):
            raise DatabaseUnavailable(f"PostgreSQL's URL cannot be read. {_FORM}, with %40 for @ and %2F for /.")
        known = {**(variables or {}), **{name: value for name, value in os.environ.items() if value}}
        options = ((each.keyword.decode(), (each.envvar or b"").decode()) for each in Conninfo.parse(b""))
        return cls({keyword: known[name] for keyword, name in options if name in known} | given)

    def with_defaults(self) -> dict[str, str]:
        """What to connect with."""
        return _DEFAULTS | self.parameters | {"client_encoding": "utf8"}

    def __str__(self) -> str:
        host, port, name = (self.parameters.get(each, "") for each in ("host", "port", "dbname"))
        return f"postgresql://{host}{port and ':'}{port}/{name}"
