"""`/29mod`: each action is confirmed, and recorded with who took it and why."""

import discord
from discord import app_commands

from bot.features.moderation.log import Action
from bot.features.moderation.use_cases import Moderation
from bot.i18n import N_, _, speaking
from bot.ui.ids import ModerationId, number_in
from bot.ui.request import Answer, Public, Request
from bot.ui.screen import screen
from bot.ui.screens import moderation as screens

from .routing import Answers, button, command

Reason = app_commands.Range[str, 1, 150]
_MOST_PAGES = 10**6

_WHY = N_("Why. It is recorded.")
_WHOM = N_("The member.")


@command("mod remove")
@app_commands.describe(player=_WHOM, reason=_WHY)
async def remove(request: Request, player: discord.User, reason: Reason, *, moderation: Moderation) -> Answer:
    return screens.question(*await moderation.propose(request, Action.REMOVE, reason, player.id))


@command("mod end")
@app_commands.describe(player=N_("One of its players, if the table is not in this channel."), reason=_WHY)
async def end(
    request: Request, reason: Reason, player: discord.User | None = None, *, moderation: Moderation
) -> Answer:
    return screens.question(*await moderation.propose(request, Action.END, reason, player.id if player else None))


@command("mod annul")
@app_commands.describe(player=N_("List only this member's matches."), reason=_WHY)
async def annul(
    request: Request, reason: Reason, player: discord.User | None = None, *, moderation: Moderation
) -> Answer:
    number, _entry = await moderation.propose(request, Action.ANNUL, reason, player.id if player else None)
    return await _matches_page(request, moderation, number, 0)


@command("mod reset")
@app_commands.describe(player=_WHOM, reason=_WHY)
async def reset(request: Request, player: discord.User, reason: Reason, *, moderation: Moderation) -> Answer:
    return screens.question(*await moderation.propose(request, Action.RESET, reason, player.id))


@command("mod hide")
@app_commands.describe(player=_WHOM, reason=_WHY)
async def hide(request: Request, player: discord.User, reason: Reason, *, moderation: Moderation) -> Answer:
    return screens.question(*await moderation.propose(request, Action.HIDE, reason, player.id))


@command("mod unhide")
@app_commands.describe(player=_WHOM, reason=_WHY)
async def unhide(request: Request, player: discord.User, reason: Reason, *, moderation: Moderation) -> Answer:
    return screens.question(*await moderation.propose(request, Action.UNHIDE, reason, player.id))


@command("mod log")
async def show_log(request: Request, *, moderation: Moderation) -> Answer:
    return await _log_page(request, moderation, 0)


@button(actions=("confirm",))
async def confirm(request: Request, tap: ModerationId, *, moderation: Moderation) -> Answers:
    entry = await moderation.confirm(request, tap.number)
    yield screens.done(entry)
    if entry.action is Action.REMOVE:
        with speaking(request.public_language):
            notice = screens.removal_notice(entry)
        yield Public(notice)


@button
async def on_moderation(request: Request, tap: ModerationId, *, moderation: Moderation) -> Answer:
    match tap.action:
        case "newer" | "older":
            return await _log_page(request, moderation, min(tap.number, _MOST_PAGES))
        case "cancel":
            await moderation.cancel(request, tap.number)
            return screen(_("Nothing was changed."))
        case "matches":
            return await _matches_page(request, moderation, tap.number, min(tap.page, _MOST_PAGES))
    return screens.question(tap.number, *await moderation.pick_match(request, tap.number, number_in(request.value)))


async def _matches_page(request: Request, moderation: Moderation, number: int, page: int) -> Answer:
    size = screens.MATCHES_A_PAGE
    found = await moderation.matches_to_annul(request, number, page * size, size + 1)
    return screens.which_match(number, found[:size], page, more=len(found) > size)


async def _log_page(request: Request, moderation: Moderation, page: int) -> Answer:
    size = screens.ENTRIES_A_PAGE
    entries = await moderation.entries(request, page * size, size + 1)
    return screens.log_screen(entries[:size], page, more=len(entries) > size)
