"""The commands, and the routes of the buttons. Each other module adds its own with these decorators.

A handler returns its answer, or yields several. Its keyword-only parameters are the parts of the bot that it uses,
which are found by their types (see `bot.app.services`).
"""

import asyncio
import functools
import inspect
from collections.abc import AsyncGenerator, Awaitable, Callable, Coroutine, Iterable, Mapping
from contextlib import aclosing
from typing import Any, Protocol, TypeVar, cast, overload

import discord
from discord import app_commands

from bot.delivery import Delivery
from bot.features.members import Members
from bot.features.play.moves import Moves
from bot.features.privacy.retention import Retention
from bot.i18n import speaking
from bot.ui import ids
from bot.ui.request import Answer, Request
from bot.ui.screens.help import DESCRIPTIONS

Answers = AsyncGenerator[Answer, None]
AnyHandler = Callable[..., Awaitable[Answer] | Answers]
Handler = TypeVar("Handler", bound=AnyHandler)

_ANYWHERE = app_commands.AppCommandContext(guild=True, dm_channel=True, private_channel=True)
_IN_SERVERS = app_commands.AppCommandContext(guild=True, dm_channel=False, private_channel=False)
_INSTALLS = app_commands.AppInstallationType(guild=True, user=True)

# Discord hides a staff command from those without its permission. A server can change that, so the use cases check too.
_STAFF = {
    "config": discord.Permissions(manage_guild=True),
    "event": discord.Permissions(manage_events=True),
    "mod": discord.Permissions(manage_messages=True),
}

_MOST_CHOICES = 25

commands: list[app_commands.Group | app_commands.Command[Any, ..., None]] = []
_routes: dict[tuple[type[ids.ControlId], object], AnyHandler] = {}


class _Client(Protocol):
    parts: Mapping[type, Any]


def command(name: str) -> Callable[[Handler], Handler]:
    """Make `handler(request, *options)` a command, described in `help`.

    So "leave" is `/29 leave`, and "mod end" `/29mod end`.
    """

    def register(handler: Handler) -> Handler:
        @functools.wraps(handler)
        async def callback(interaction: discord.Interaction, **options: object) -> None:
            parts = cast(_Client, interaction.client).parts
            await parts[Delivery].serve(interaction, lambda request: _answers(handler, parts, request, **options))

        shown = [each for each in inspect.signature(handler).parameters.values() if each.name not in _needs(handler)]
        cast(Any, callback).__signature__ = inspect.Signature(shown)
        outer, _, inner = name.rpartition(" ")
        if name in _STAFF:
            commands.append(_staff_command(name, cast(Any, callback)))
        else:
            _group(outer).command(name=inner, description=DESCRIPTIONS[name])(cast(Any, callback))
        return handler

    return register


def suggesting(
    offer: Callable[[Request, str], Mapping[str, str]],
) -> Callable[[discord.Interaction, str], Coroutine[None, None, list[app_commands.Choice[str]]]]:
    """Make `offer(request, typed)`, which gives each value's label and runs in a thread, an option's autocomplete."""

    async def autocomplete(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        request = await cast(_Client, interaction.client).parts[Delivery].read(interaction)
        with speaking(request.language):
            offered = await asyncio.to_thread(offer, request, typed)
        return [app_commands.Choice(name=label, value=value) for value, label in offered.items()][:_MOST_CHOICES]

    return autocomplete


@overload
def button(handler: Handler, /) -> Handler: ...
@overload
def button(*, actions: Iterable[str]) -> Callable[[Handler], Handler]: ...
def button(handler: AnyHandler | None = None, /, *, actions: Iterable[str | None] = (None,)) -> object:
    """Make `handler(request, tap)` answer the controls whose id has the type of `tap`, or those with these actions."""

    def register(handler: AnyHandler) -> AnyHandler:
        _routes.update({(handler.__annotations__["tap"], action): handler for action in actions})
        return handler

    return register(handler) if handler else register


async def on_tap(interaction: discord.Interaction) -> None:
    """Also answers a command that Discord has and we do not, which has no id to route by."""
    parts = cast(_Client, interaction.client).parts

    def route(request: Request) -> Answers:
        tap = ids.parse(str(cast(dict[str, Any], interaction.data).get("custom_id")))
        return _answers(
            _routes.get((type(tap), vars(tap)["action"])) or _routes[type(tap), None], parts, request, tap=tap
        )

    await parts[Delivery].serve(interaction, route)


async def _answers(handler: AnyHandler, parts: Mapping[type, Any], request: Request, **given: object) -> Answers:
    await parts[Retention].note_use(request, tokens_only=request.channel.tokens_only, is_command="tap" not in given)
    await parts[Moves].wake(request)
    outcome = handler(request, **given, **{name: parts[kind] for name, kind in _needs(handler).items()})
    if isinstance(outcome, Awaitable):
        yield await outcome
    else:
        async with aclosing(outcome):
            async for answer in outcome:
                yield answer
    await parts[Members].seen(request)  # last, so that no answer waits for it


@functools.cache
def _group(name: str) -> app_commands.Group:
    """The players' group has no name of its own."""
    group = app_commands.Group(
        name=f"29{name}",
        description=DESCRIPTIONS[name],
        allowed_contexts=_IN_SERVERS if name == "mod" else _ANYWHERE,
        allowed_installs=_INSTALLS,
        default_permissions=_STAFF.get(name),
    )
    commands.append(group)
    return group


def _staff_command(name: str, callback: Callable[..., Any]) -> app_commands.Command[Any, ..., None]:
    made: app_commands.Command[Any, ..., None] = app_commands.Command(
        name=f"29{name}",
        description=DESCRIPTIONS[name],
        callback=callback,
        allowed_contexts=_ANYWHERE,
        allowed_installs=_INSTALLS,
    )
    return app_commands.default_permissions(_STAFF[name])(made)


@functools.cache
def _needs(handler: AnyHandler) -> dict[str, type]:
    parameters = inspect.signature(handler).parameters.values()
    return {each.name: each.annotation for each in parameters if each.kind is each.KEYWORD_ONLY}
