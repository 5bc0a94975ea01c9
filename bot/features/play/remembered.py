"""The options that a person last chose. Only what differs from the server's own is kept, so the rest follows it."""

import json
from dataclasses import replace
from enum import StrEnum

from pydantic import TypeAdapter
from sqlalchemy import select

from bot.ai import Level
from bot.server_config import ServerConfig
from bot.store import servers
from bot.store.schema import LAST_OPTIONS
from bot.store.sql import Connection, put
from bot.tables.spec import Options
from bot.tables.table import Table
from bot.tables.values import Stage

_OPTIONS = TypeAdapter(Options)


class Game(StrEnum):
    """What options are remembered for: a lobby in one server, or Practice in all."""

    LOBBY = "lobby"
    PRACTICE = "practice"


def usual_options(config: ServerConfig, game: Game = Game.LOBBY) -> Options:
    """For someone who has chosen nothing."""
    usual = Options(config.rules, clock=config.clock, pace=config.pace, show_points=config.show_points)
    return replace(usual, rated=False, level=Level.NORMAL) if game is Game.PRACTICE else usual


def load(db: Connection, scope: int, user_id: int, game: Game) -> Options:
    theirs = select(LAST_OPTIONS.c.chosen).filter_by(user_id=user_id, game=game.value)
    if game is Game.LOBBY:
        theirs = theirs.filter_by(guild_id=scope)
    chosen = db.scalar(theirs.order_by(LAST_OPTIONS.c.chosen_at.desc()).limit(1))
    return _OPTIONS.validate_json(json.dumps(_usual_fields(db, scope, game) | json.loads(chosen or "{}")))


def save(db: Connection, scope: int, user_id: int, game: Game, options: Options, now: float) -> None:
    usual = _usual_fields(db, scope, game)
    chosen = {name: value for name, value in _fields(options).items() if value != usual[name]}
    servers.ensure(db, scope)
    row = {"guild_id": scope, "user_id": user_id, "game": game.value, "chosen": json.dumps(chosen), "chosen_at": now}
    put(db, LAST_OPTIONS, row)


def record(db: Connection, before: Table | None, after: Table, now: float) -> None:
    """A host's options are remembered as their match starts."""
    if before and before.stage is Stage.LOBBY and after.stage is Stage.PLAYING:
        save(db, after.scope, after.host, Game.LOBBY, after.options, now)


def _usual_fields(db: Connection, scope: int, game: Game) -> dict[str, object]:
    return _fields(usual_options(servers.load_config(db, scope), game))


def _fields(options: Options) -> dict[str, object]:
    fields: dict[str, object] = _OPTIONS.dump_python(options, mode="json")
    return fields
