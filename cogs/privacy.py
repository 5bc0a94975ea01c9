"""`/29 privacy`: show, export or erase the sender's own data."""

from contextlib import suppress

from bot.settings import Settings
from bot.store import erasures, privacy
from bot.store.choices import Choices
from bot.store.database import Database
from bot.store.export import Exports
from bot.tables import presence
from bot.tables.live import TableOver
from bot.tables.registry import Tables
from bot.ui.ids import PrivacyId, UnknownButton
from bot.ui.request import Answer, Aside, Request
from bot.ui.screens.privacy import erase_question, erased_screen, export_screen, privacy_screen

from .routing import Answers, button, command


@command("privacy")
async def show(request: Request, *, database: Database, settings: Settings) -> Answer:
    held = await database.read_long(privacy.holdings, request.person.id)
    return privacy_screen(held, request.person.id, settings.forget_after_days)


@button
async def on_privacy(
    request: Request,
    tap: PrivacyId,
    *,
    database: Database,
    settings: Settings,
    tables: Tables,
    choices: Choices,
    exports: Exports,
) -> Answers:
    if tap.user != request.person.id:
        raise UnknownButton
    match tap.action:
        case "show":
            yield await show(request, database=database, settings=settings)
        case "export":
            yield Aside(export_screen(*await exports.make(tap.user)))
        case "ask":
            yield erase_question(tap.user, at_a_table=await database.read(privacy.at_a_table, tap.user))
        case "erase":
            for live in tables:
                if presence.names(live.table, tap.user):
                    with suppress(TableOver):
                        await live.change(presence.forget, tap.user)
            for column in await database.read_long(privacy.long_past, tap.user):
                await database.write_in_slices(privacy.erase_a_slice, column, tap.user)
            await database.write(privacy.erase, tap.user)
            choices.preferences.forget(tap.user)
            await database.write(erasures.note, tap.user, request.now)
            try:
                yield erased_screen()
            finally:
                await database.scrub()
