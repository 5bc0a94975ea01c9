"""A throwaway PostgreSQL cluster on loopback, and a pooler for it, made from the programs that are installed."""

import os
import shutil
import socket
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Any, Self

import psycopg

PASSWORD = "a-jack-is-worth-3"
MISSING = "PostgreSQL is not installed (on Debian or Ubuntu: apt install postgresql)"
PGBOUNCER = shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")
NO_PGBOUNCER = "pgbouncer is not installed (on Debian or Ubuntu: apt install pgbouncer)"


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
        self.port = _free_port()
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

    def new_database(self, options: str = "") -> str:
        """The URL of an empty database."""
        name = f"database_{next(self._numbers)}"
        query(self.url(), f"CREATE DATABASE {name} {options}")
        return self.url(name)

    @contextmanager
    def pooler(self) -> Iterator[int]:
        """The port of a pgbouncer in transaction mode. It resets the session after each transaction."""
        assert PGBOUNCER is not None, NO_PGBOUNCER
        port = _free_port()
        (self._folder / "users").write_text(f'"bot" "{PASSWORD}"')
        (self._folder / "pgbouncer.ini").write_text(
            f"[databases]\n* = host=127.0.0.1 port={self.port}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\n"
            "unix_socket_dir =\nauth_file = users\npool_mode = transaction\nserver_round_robin = 1\n"
            "server_reset_query_always = 1\nlog_connections = 0\nlog_disconnections = 0\nlog_stats = 0\n"
        )
        command = [PGBOUNCER, "pgbouncer.ini"]
        with subprocess.Popen(command, cwd=self._folder, user=self._user, stderr=subprocess.PIPE, text=True) as process:
            try:
                assert process.stderr is not None
                assert any("process up" in line for line in process.stderr), "pgbouncer did not start"
                yield port
            finally:
                process.kill()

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


def _free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as free:
        return int(free.getsockname()[1])
