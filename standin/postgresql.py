"""A throwaway PostgreSQL cluster on loopback, made from the programs that are installed."""

import os
import shutil
import socket
import subprocess
import tempfile
from itertools import count
from pathlib import Path
from typing import Any, Self

import psycopg

PASSWORD = "a-jack-is-worth-3"
MISSING = "PostgreSQL is not installed (on Debian or Ubuntu: apt install postgresql)"


def programs() -> Path | None:
    """The folder that holds `initdb`. Debian keeps it off the PATH."""
    on_path = shutil.which("initdb")
    found = [Path(on_path).resolve()] if on_path else sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    return found[-1].parent if found else None


def query(url: str, sql: str, *values: object) -> list[Any]:
    """One statement on the bot's tables, with a ? for each value as in SQLite."""
    with psycopg.connect(url, autocommit=True, options="-c search_path=twentynine") as db:
        cursor = db.execute(sql.replace("%", "%%").replace("?", "%s"), values)
        return cursor.fetchall() if cursor.description else []


class Cluster:
    """Runs for the length of a `with` block, in a folder that is then deleted. Keywords are the server's settings."""

    def __init__(self, **settings: object) -> None:
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port: int = free.getsockname()[1]
        self._settings = {"listen_addresses": "127.0.0.1", "port": self.port, "unix_socket_directories": ""} | settings
        self._user = "postgres" if os.name == "posix" and os.geteuid() == 0 else None  # it refuses to run as root
        self._numbers = count(1)

    def __enter__(self) -> Self:
        self._folder = Path(tempfile.mkdtemp(prefix="twentynine-postgresql-"))
        if self._user:
            shutil.chown(self._folder, self._user)
        (self._folder / "password").write_text(PASSWORD)
        self._run(
            "initdb", "--username=bot", "--auth=password", "--pwfile=password", "--no-sync", "--no-locale", "-EUTF8"
        )
        with (self._folder / "data" / "postgresql.conf").open("a") as config:
            config.writelines(f"{name} = '{value}'\n" for name, value in self._settings.items())
        self.start()
        return self

    def __exit__(self, *_error: object) -> None:
        if (self._folder / "data" / "postmaster.pid").exists():
            self.crash()
        shutil.rmtree(self._folder)

    def start(self) -> None:
        self._run("pg_ctl", "start", "--wait", "--log=log")

    def crash(self) -> None:
        """Stop at once and save nothing, so that the next start has to recover from the write-ahead log."""
        self._run("pg_ctl", "stop", "--wait", "--mode=immediate")

    def url(self, database: str = "postgres") -> str:
        return f"postgresql://bot:{PASSWORD}@127.0.0.1:{self.port}/{database}"

    def new_database(self) -> str:
        """The URL of an empty database."""
        name = f"database_{next(self._numbers)}"
        query(self.url(), f"CREATE DATABASE {name}")
        return self.url(name)

    def dump(self, url: str) -> str:
        """All of a database as plain SQL, which any driver can run."""
        folder = programs()
        assert folder is not None, MISSING
        dumped = subprocess.check_output([folder / "pg_dump", "--inserts", "--no-owner", url], encoding="utf-8")
        return "".join(line for line in dumped.splitlines(keepends=True) if not line.startswith(("\\", "--", "\n")))

    def _run(self, program: str, *arguments: str) -> None:
        folder = programs()
        assert folder is not None, MISSING
        command = [str(folder / program), "--pgdata=data", *arguments]
        subprocess.run(command, cwd=self._folder, user=self._user, check=True, stdout=subprocess.DEVNULL)
