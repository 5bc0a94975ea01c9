"""Drawing in a process of its own, where it takes no turns at the interpreter with the event loop and the database."""

import logging
import os
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from subprocess import DEVNULL, PIPE, Popen
from threading import Thread

from bot.ui.pictures import Picture

log = logging.getLogger(__name__)

MOST_FAILURES = 3  # of the process in a row, after which it is not started again
_BROKEN = (OSError, EOFError, ValueError, pickle.UnpicklingError)


class Painter:
    """Has a process draw once that is `wanted` and ready, and otherwise draws on its one caller's thread.

    A `ProcessPoolExecutor` would leave its worker running for good if the bot were killed.
    """

    def __init__(self) -> None:
        self.wanted = False
        self.process: Popen[bytes] | None = None
        self.starting = Thread()
        self._failures = 0

    def draw(self, job: Callable[[], Picture]) -> Picture:
        picture = None
        with suppress(pickle.PicklingError, AttributeError, TypeError):  # the job cannot be sent
            if process := self.process:
                picture = self._ask(process, pickle.dumps(job))
            elif self.wanted and self._failures < MOST_FAILURES and not self.starting.is_alive():
                self.starting = Thread(target=self._start, args=[pickle.dumps(job)], daemon=True)
                self.starting.start()
        return picture or job()

    def close(self) -> None:
        """From any thread."""
        self.wanted = False
        self._end(self.process)

    def _start(self, practice: bytes) -> None:
        """No picture waits for this. On a busy machine it can take longer than Discord waits for an answer."""
        command, same_code = [sys.executable, "-Pm", "bot.ui.pictures"], {"PYTHONPATH": os.pathsep.join(sys.path)}
        try:
            process = Popen(command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, env=os.environ | same_code)
        except OSError as error:
            self._note(error)
            return
        self._ask(process, practice)
        if self.wanted and process.poll() is None:
            self.process = process
        else:
            self._end(process)

    def _ask(self, process: Popen[bytes], job: bytes) -> Picture | None:
        assert process.stdin is not None
        assert process.stdout is not None
        try:
            process.stdin.write(job)
            process.stdin.flush()
            picture: Picture | None = pickle.load(process.stdout)
        except _BROKEN as error:
            self._note(error)
            self._end(process)
            return None
        self._failures = 0
        return picture

    def _note(self, error: Exception) -> None:
        self._failures += 1
        if self.wanted:
            log.warning("The process that draws has failed (%s), so the bot draws instead.", type(error).__name__)

    def _end(self, process: Popen[bytes] | None) -> None:
        self.process = None
        if process:
            with suppress(OSError), process:
                process.kill()
