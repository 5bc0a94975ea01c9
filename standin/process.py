"""The real `twentynine run`, as a process of its own."""

import asyncio
import os
import sqlite3
import sys
from collections.abc import Iterable, Sequence
from contextlib import closing
from pathlib import Path
from signal import Signals
from typing import Any, Self

from standin import aimed, postgresql
from standin.party import Played
from standin.payloads import TOKEN
from standin.service import SimulatedDiscord
from standin.waiting import until

THIS_CHECKOUT = Path(__file__).resolve().parents[1]
RUN = ("bot", "run")
_INHERITED = ("PATH", "HOME", "LANG", "TMPDIR", "SYSTEMROOT")  # so no setting or proxy of this machine's gets in
_SECONDS = 60  # to start, or to stop


def command_line(address: str, program: Sequence[str] = RUN) -> list[str]:
    return [sys.executable, "-P", aimed.__file__, address, *program]


class BotProcess:
    """Keeps its database and its log in a folder, through any number of starts. Keywords are its settings.

    As a context manager it starts nothing, and kills what is still running at the end.
    """

    def __init__(
        self,
        discord: SimulatedDiscord,
        folder: Path,
        checkout: Path = THIS_CHECKOUT,
        program: Sequence[str] = RUN,
        **settings: object,
    ) -> None:
        self.address = discord.address
        self.program = program
        self.settings = settings
        self.database = folder / "twentynine.db"
        self._discord = discord
        self._checkout = checkout.resolve()
        self._log = folder / "bot.log"
        self._process: asyncio.subprocess.Process | None = None

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, _kind: object, error: BaseException | None, _traceback: object) -> None:
        if self.running:
            await self.stop(Signals.SIGKILL)
        if error and self._process:
            error.add_note(f"The bot's log ends:\n{self.log[-3000:]}")

    @property
    def running(self) -> bool:
        return self._process is not None and self._process.returncode is None

    @property
    def pid(self) -> int:
        assert self._process is not None
        return self._process.pid

    @property
    def log(self) -> str:
        return self._log.read_text(encoding="utf-8")

    async def start(self) -> None:
        """Return once it has logged in to the gateway, and Discord offers some command."""
        gateway = self._discord.gateway
        logins = len(gateway.identified)
        given = {"DISCORD_TOKEN": TOKEN, "DATABASE_PATH": self.database, "PYTHONPATH": self._checkout} | self.settings
        inherited = {name: os.environ[name] for name in _INHERITED if name in os.environ}
        with self._log.open("ab") as log:
            self._process = await asyncio.create_subprocess_exec(
                *command_line(self.address, self.program),
                cwd=self._log.parent,
                env=inherited | {name: str(value) for name, value in given.items()},
                stdout=log,
                stderr=log,
            )
        await until(
            lambda: not self.running or (len(gateway.identified) > logins and self._discord.world.commands), _SECONDS
        )
        if not self.running:
            raise ChildProcessError(f"The bot ended as it started:\n{self.log[-3000:]}")

    def signal(self, which: Signals) -> None:
        assert self._process is not None
        self._process.send_signal(which)

    async def stop(self, how: Signals = Signals.SIGTERM) -> int:
        """Gives the exit status."""
        assert self._process is not None
        self.signal(how)
        return await asyncio.wait_for(self._process.wait(), _SECONDS)

    def query(self, sql: str, *values: object) -> list[Any]:
        """Read-only, so that recovering the write-ahead log after a kill is left to the bot."""
        if url := self.settings.get("DATABASE_URL"):
            return postgresql.query(str(url), sql, *values)
        with closing(sqlite3.connect(f"{self.database.as_uri()}?mode=ro", uri=True)) as db:
            return db.execute(sql, values).fetchall()

    def move_logs(self) -> dict[tuple[int, int], list[str]]:
        moves = "CASE WHEN ended_at IS NULL THEN tables.moves ELSE deals.moves END"
        if not (self._checkout / "data/migrations/versions").exists():  # a benchmark's baseline, 1.1.0 or earlier
            moves = "deals.moves"
        rows = self.query(f"SELECT table_id, number, {moves} FROM deals JOIN tables ON id = table_id")
        return {(table, deal): moves.split(",") for table, deal, moves in rows if moves}

    def lost(self, answered: Iterable[Played]) -> list[Played]:
        """Those of these moves that are not in the database."""
        logs = self.move_logs()
        return [each for each in answered if not each.is_in(logs)]
