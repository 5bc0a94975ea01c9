"""The `/29` command and the routes of its buttons. Each other module adds its own with these decorators."""

import functools
import inspect
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any, TypeVar, cast

import discord
from discord import app_commands

from bot.i18n import N_
from bot.ui import ids
from bot.ui.request import Request
from bot.ui.screens.help import DESCRIPTIONS

Handler = TypeVar("Handler", bound=Callable[..., Coroutine[Any, Any, None]])

group = app_commands.Group(
    name="29",
    description=N_("Play Twenty-Nine, the partnership card game."),
    allowed_contexts=app_commands.AppCommandContext(guild=True),
    allowed_installs=app_commands.AppInstallationType(guild=True),
)
_routes: dict[str, tuple[Callable[..., Awaitable[None]], int]] = {}


def command(name: str) -> Callable[[Handler], Handler]:
    """Make `handler(request, **options)` a subcommand. Its description is the one in `/29 help`."""

    def register(handler: Handler) -> Handler:
        @functools.wraps(handler)
        async def callback(interaction: discord.Interaction, **options: object) -> None:
            await Request(interaction).run(functools.partial(handler, **options))

        group.command(name=name, description=DESCRIPTIONS[name])(cast(Any, callback))
        return handler

    return register


def button(route: str) -> Callable[[Handler], Handler]:
    """Make `handler(request, action, *numbers)` answer the buttons and menus whose id has this route."""

    def register(handler: Handler) -> Handler:
        _routes[route] = (handler, len(inspect.signature(handler).parameters) - 2)
        return handler

    return register


async def on_tap(interaction: discord.Interaction) -> None:
    await Request(interaction).run(_route)


async def _route(request: Request) -> None:
    tap = ids.parse(str(cast(dict[str, Any], request.interaction.data).get("custom_id")))
    handler, numbers = _routes.get(tap.route, (None, 0))
    if handler is None or numbers != len(tap.numbers):
        raise ids.UnknownButton
    await handler(request, tap.action, *tap.numbers)
