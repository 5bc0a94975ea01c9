"""Choices: a lobby's options, `/29config` and `/29 settings`."""

import asyncio
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from discord import app_commands

from bot.ai.cast import LINEUPS
from bot.delivery import Places
from bot.engine.rules import spelling
from bot.features.play.lobbies import Lobbies
from bot.features.settings import zones
from bot.features.settings.use_cases import Configuring
from bot.i18n import LANGUAGES, N_, Refusal, speaking
from bot.server_config import ServerConfig
from bot.tables.spec import Options
from bot.ui.ids import ConfigId, OptionsId, SettingsId, UnknownButton, discord_id_in, number_in
from bot.ui.request import Answer, Request
from bot.ui.screens import panels
from bot.ui.screens.panels import LANGUAGE_CHOICES, YES_NO
from bot.ui.screens.rules_editor import FIRST_PAGE, PICK_SWITCH, edited, not_allowed
from bot.ui.words.options import PACES
from bot.ui.words.times import zone_name

from .opening import PRESET_CHOICES, Clock, require_clock
from .routing import button, command, suggesting

WithRules = TypeVar("WithRules", Options, ServerConfig)
Menus = Mapping[str, Iterable[object]]  # each menu is named for the field that it sets

_LOBBY: Menus = {
    "goal": panels.LENGTHS,
    "level": tuple(LINEUPS.values()),
    "rated": YES_NO,
    "every_card": YES_NO,
    "invited_only": YES_NO,
}
_SERVER: Menus = {"pace": PACES, "show_points": YES_NO, "language": LANGUAGE_CHOICES}
_PERSONAL: Menus = {
    "language": LANGUAGE_CHOICES,
    "order": panels.ORDERS,
    "pings": panels.PINGS,
    **dict.fromkeys(("four_colour", "spoken_cards", "auto_play", "ask_double", "ask_second_bid", "ask_single"), YES_NO),
    "calls": YES_NO,
    "reactions": YES_NO,
}
_LANGUAGES = [
    app_commands.Choice(name=N_("Follow Discord"), value="auto"),
    *(app_commands.Choice(name=name, value=code) for code, name in LANGUAGES.items()),
]


@button
async def on_lobby_option(request: Request, tap: OptionsId, *, lobbies: Lobbies) -> Answer:
    if tap.action in (FIRST_PAGE, panels.GUESTS):
        return panels.lobby_options(await lobbies.act_as_host(request, tap.table), tap.action)
    if tap.action == "invite":
        return panels.lobby_options(await lobbies.invite(request, tap.table, _ids_in(request)), panels.GUESTS)
    if tap.action == "remove":
        return panels.lobby_options(
            await lobbies.remove(request, tap.table, discord_id_in(request.value)), panels.GUESTS
        )
    table = await lobbies.choose(request, tap.table, change_of(request, tap.action))
    return panels.lobby_options(table, page_after(request, tap.action))


def change_of(request: Request, action: str) -> Callable[[Options], Options]:
    """What a pick does to a table's options."""
    special = {"goal": partial(_with_length, request.value), "clock": partial(_with_clock, request)}
    return special.get(action) or _edit(action, request.value, _LOBBY)


@suggesting
def _zones(request: Request, typed: str) -> dict[str, str]:
    return {each: zone_name(each, request.now) for each in zones.suggested(typed)[: len(zones.COMMON)]}


@command("config")
@app_commands.describe(
    preset=N_("The rules to start from."),
    clock=N_("Seconds for a turn, at a table that does not choose."),
    shortest_clock=N_("The fewest seconds for a turn that a table may choose."),
    longest_clock=N_("The most seconds for a turn that a table may choose."),
    language=N_("The language of public messages."),
    strangers=N_("Let Play now seat members with players from other servers."),
    timezone=N_("The time zone of events, days and seasons: a city, a country or an offset."),
    reactions=N_("Whether players may react between deals."),
)
@app_commands.choices(preset=PRESET_CHOICES, language=_LANGUAGES)
@app_commands.autocomplete(timezone=_zones)
async def config(
    request: Request,
    preset: str | None = None,
    clock: Clock | None = None,
    language: str | None = None,
    shortest_clock: Clock | None = None,
    longest_clock: Clock | None = None,
    timezone: app_commands.Range[str, 1, 60] | None = None,
    strangers: bool | None = None,
    reactions: bool | None = None,
    *,
    configuring: Configuring,
    places: Places,
) -> Answer:
    zone = await asyncio.to_thread(zones.zone_named, timezone) if timezone else None

    def change(config: ServerConfig) -> ServerConfig:
        changed = replace(
            config,
            rules=edited(config.rules, "preset", preset) if preset else config.rules,
            clock=clock or config.clock,
            language=_language(language) if language else config.language,
            shortest_clock=shortest_clock or config.shortest_clock,
            longest_clock=longest_clock or config.longest_clock,
            time_zone=zone or config.time_zone,
            strangers=config.strangers if strangers is None else strangers,
            reactions=config.reactions if reactions is None else reactions,
        )
        if changed.shortest_clock > changed.longest_clock:
            raise Refusal(N_("The shortest clock cannot be longer than the longest."))
        if clock:
            require_clock(changed, clock)
        return changed

    return await _configure(request, configuring, places, change)


@button
async def on_server_option(request: Request, tap: ConfigId, *, configuring: Configuring, places: Places) -> Answer:
    if tap.action == FIRST_PAGE:
        return await _configure(request, configuring, places, lambda config: config)
    if tap.action in ("strangers true", "strangers false"):
        allowed = tap.action.endswith("true")
        return await _configure(request, configuring, places, lambda config: replace(config, strangers=allowed))
    if tap.action == "champion_role" and request.place.guild_id:
        role: dict[str, Any] = {tap.action: _role(request, tap.action)}
        return await _configure(request, configuring, places, lambda config: replace(config, **role))
    if tap.action != "channels" or not request.place.guild_id:
        clocks = map(request.config.nearest_clock, (*panels.CLOCKS, request.config.clock))
        change: Callable[[ServerConfig], ServerConfig] = _edit(tap.action, request.value, {**_SERVER, "clock": clocks})
        return await _configure(request, configuring, places, change, page_after(request, tap.action))
    channels = places.channels_of(_ids_in(request))
    return await _configure(request, configuring, places, lambda config: replace(config, channels=channels))


@command("settings")
async def settings(request: Request) -> Answer:
    return panels.personal_settings(request.preferences)


@button
async def on_personal_option(request: Request, tap: SettingsId, *, configuring: Configuring) -> Answer:
    return await _prefer(request, configuring, _picked(tap.action, request.value, _PERSONAL))


async def _configure(
    request: Request,
    configuring: Configuring,
    places: Places,
    change: Callable[[ServerConfig], ServerConfig],
    editing: str | None = None,
) -> Answer:
    changed = await configuring.server(request, change)
    warnings = places.role_warnings(request.place, changed.champion_role)
    return panels.server_config(changed, editing, warnings, in_server=bool(request.place.guild_id))


def _role(request: Request, field: str) -> int | None:
    role = discord_id_in(request.value) if request.values else None
    if role == request.place.guild_id:
        raise Refusal(N_("Choose a role other than `@everyone`."))
    if role and field == "champion_role" and not request.may("manage_roles"):
        raise Refusal(N_("You need the Manage Roles permission to choose that role."))
    return role


async def _prefer(request: Request, configuring: Configuring, changes: dict[str, Any]) -> Answer:
    chosen = await configuring.player(request, changes)
    with speaking(replace(request, preferences=chosen).language):
        return panels.personal_settings(chosen)


def _edit(action: str, value: str, menus: Menus) -> Callable[[WithRules], WithRules]:
    """What a pick does, in a panel that has the rules editor and these other menus."""
    if action == PICK_SWITCH:
        return lambda chosen: chosen
    if action == "preset" or action.startswith("rule "):
        return lambda chosen: replace(chosen, rules=edited(chosen.rules, action, value))
    return lambda chosen: replace(chosen, **_picked(action, value, menus))


def _ids_in(request: Request) -> list[int]:
    if not all(value.isdecimal() for value in request.values):
        raise UnknownButton
    return list(map(int, request.values))


def _with_length(value: str, chosen: Options) -> Options:
    if value == f"deals {chosen.deals}":
        return chosen
    goal, deals = panels.LENGTHS[_picked("goal", value, _LOBBY)["goal"]]
    return replace(chosen, goal=goal, deals=deals)


def _with_clock(request: Request, chosen: Options) -> Options:
    return replace(chosen, clock=require_clock(request.config, number_in(request.value.removeprefix("seconds "))))


def page_after(request: Request, action: str) -> str | None:
    """The switch whose page stays open after this pick."""
    if action.startswith("rule "):
        return action.removeprefix("rule ")
    return request.value if action == PICK_SWITCH else None


def _picked(field: str, value: str, menus: Menus) -> dict[str, Any]:
    if field not in menus:
        raise UnknownButton
    allowed = {spelling(each): each for each in menus[field]}
    if spelling(value) not in allowed:
        raise not_allowed(*allowed)
    return {field: allowed[spelling(value)]}


def _language(choice: str) -> str | None:
    return choice if choice in LANGUAGES else None
