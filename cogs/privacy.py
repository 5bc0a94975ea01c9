"""`/29 privacy`: show, export or erase the sender's own data."""

from contextlib import suppress

from bot.store import export, privacy
from bot.tables import forgetting
from bot.tables.live import LiveTable, TableOver
from bot.ui.club import now
from bot.ui.ids import UnknownButton
from bot.ui.request import Request
from bot.ui.screens.privacy import erase_question, erased_screen, export_screen, privacy_screen

from .routing import button, command


@command("privacy")
async def show(request: Request) -> None:
    held = await request.database.read(privacy.holdings, request.person.id)
    await request.reply.show(privacy_screen(held, request.person.id, request.club.settings.forget_after_days))


@button("privacy")
async def on_privacy(request: Request, action: str, user_id: int) -> None:
    if user_id != request.person.id:
        raise UnknownButton
    match action:
        case "show":
            await show(request)
        case "export":
            await request.reply.private(export_screen(*await request.database.read(export.as_file, user_id, now())))
        case "ask":
            await request.reply.show(erase_question(user_id, at_a_table=bool(_tables_naming(request))))
        case "erase":
            await _erase(request)
        case _:
            raise UnknownButton


async def _erase(request: Request) -> None:
    """The tables go first, since one that still named the person would write them back."""
    user_id = request.person.id
    for live in _tables_naming(request):
        with suppress(TableOver):
            await live.change(forgetting.forget, user_id)
    await request.database.write(privacy.erase, user_id)
    request.club.records.preferences.forget(user_id)
    await request.reply.show(erased_screen())
    await request.database.scrub()


def _tables_naming(request: Request) -> list[LiveTable]:
    return [live for live in request.club.room if forgetting.names(live.table, request.person.id)]
