"""How a command stops: cleanly on a signal, or with one clear line and a status that says whether to try again."""

import asyncio
import signal
import socket
from collections.abc import Awaitable, Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from enum import IntEnum
from typing import TYPE_CHECKING, NoReturn

import typer

if TYPE_CHECKING:
    from bot.settings import Settings


class Status(IntEnum):
    """Exit statuses. The last two are those of sysexits.h."""

    FAILED = 1
    TRY_AGAIN = 75
    NEEDS_MENDING = 78


def stop(message: object, status: Status = Status.FAILED) -> NoReturn:
    typer.echo(str(message), err=True)
    raise typer.Exit(int(status))


def settings_or_stop() -> "Settings":
    from bot.settings import BadSettings, Settings

    try:
        return Settings()
    except BadSettings as mistake:
        stop(mistake, Status.NEEDS_MENDING)


async def until_stopped(work: Awaitable[None]) -> None:
    """Await the work, and cancel it on SIGTERM or Ctrl+C so that its `finally` and `async with` blocks run."""
    task = asyncio.ensure_future(work)

    def cancel_once() -> None:
        if not task.cancelling():  # a second signal must not cut the closing short
            task.cancel()

    with _on_stop_signal(cancel_once), suppress(asyncio.CancelledError):
        await task


@contextmanager
def _on_stop_signal(callback: Callable[[], None]) -> Iterator[None]:
    """What `loop.add_signal_handler` does, which Windows lacks. The sockets wake a loop that is idle."""
    loop = asyncio.get_running_loop()
    with ExitStack() as undo:
        reader, writer = map(undo.enter_context, socket.socketpair())
        writer.setblocking(False)
        loop.add_reader(reader, reader.recv, 64)
        undo.callback(loop.remove_reader, reader)
        undo.callback(signal.set_wakeup_fd, signal.set_wakeup_fd(writer.fileno()))
        for number in (signal.SIGTERM, signal.SIGINT):
            undo.callback(signal.signal, number, signal.signal(number, lambda *_: loop.call_soon_threadsafe(callback)))
        yield
