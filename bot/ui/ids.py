"""What each button and menu carries, as `29:route:numbers:action`: all that a tap needs, so it outlives a restart.

A released route and the order of its numbers never change. Other programs look for `join`, `start`, `hand` and
moves: a card can be played when its button is primary, and any other move is there only when it can be made.

Discord refuses a tap on an id that has left its message, and a phone is behind each edit. So an id holds nothing that
somebody else's move changes.
"""

import re
from dataclasses import MISSING, dataclass, fields
from typing import Any, ClassVar, Final, Literal, dataclass_transform, get_args, get_origin

from bot.engine import Malformed, Move, parse_move
from bot.i18n import N_, Refusal

_ID = re.compile(r"29:([a-z]+):((?:\d{1,19}(?:\.\d{1,19})*)?):([^:]+)", re.ASCII)
_ROUTES: dict[str, type[Any]] = {}


class UnknownButton(Refusal):
    """A tap that no button of ours would send."""

    def __init__(self) -> None:
        super().__init__(N_("That button does not work here. Type `/29 help` to see what does."))


BID_MENU: Final = "bids"  # its values are moves
Pick = Move | Literal["bids"]


@dataclass_transform(frozen_default=True)
class ControlId:
    """A `custom_id`. Each kind lists its `action` and then its numbers. Anyone can send any, so trust none of it."""

    route: ClassVar[str]

    def __init_subclass__(cls, route: str) -> None:
        cls.route, _ROUTES[route] = route, dataclass(frozen=True)(cls)

    def __str__(self) -> str:
        action, *numbers = vars(self).values()
        if numbers and numbers[-1] == getattr(type(self), next(reversed(vars(self))), None):
            numbers.pop()  # the last may have a default
        return f"29:{self.route}:{'.'.join(map(str, numbers))}:{action}"


def parse(text: str) -> ControlId:
    match = _ID.fullmatch(text)
    if match is None or match[1] not in _ROUTES:
        raise UnknownButton
    kind, numbers = _ROUTES[match[1]], [int(number) for number in match[2].split(".") if number]
    action, *numbered = fields(kind)
    unlisted = get_origin(action.type) is Literal and match[3] not in get_args(action.type)
    least = sum(field.default is MISSING for field in numbered)
    if unlisted or not least <= len(numbers) <= len(numbered) or any(number >= 2**63 for number in numbers):
        raise UnknownButton
    parsed: ControlId = kind(_pick_in(match[3]) if action.type is Pick else match[3], *numbers)
    return parsed


def _pick_in(text: str) -> Pick:
    return BID_MENU if text == BID_MENU else move_in(text)


def move_in(text: str) -> Move:
    try:
        return parse_move(text)
    except Malformed:
        raise UnknownButton from None


def number_in(value: str) -> int:
    """A menu's value, as a number that the database can hold."""
    if not (value.isascii() and value.isdecimal() and len(value) <= 18):
        raise UnknownButton
    return int(value)


def discord_id_in(value: str) -> int:
    """A member or a role that was picked."""
    if not (value.isascii() and value.isdecimal() and len(value) <= 19 and int(value) < 2**63):
        raise UnknownButton
    return int(value)


TableAction = Literal[
    "join",
    "north-south",
    "east-west",
    "leave",
    "options",
    "start",
    "hand",
    "back",
    "next",
    "end",
    "play on",
    "rematch",
    "rotate",
]


class TableId(ControlId, route="table"):
    action: TableAction
    table: int


class NewcomerId(ControlId, route="newcomer"):
    action: Literal["accept", "refuse"]
    table: int
    user: int


class QuitId(ControlId, route="quit"):
    action: Literal["confirm", "cancel"]
    table: int
    end: int = 0  # 1 to end the table, and not only leave it


class ModerationId(ControlId, route="mod"):
    action: Literal["matches", "match", "confirm", "cancel", "newer", "older"]
    number: int  # of the action, or of a page of the record
    page: int  # of the matches to annul


class TurnId(ControlId, route="turn"):
    action: Pick
    table: int
    deal: int
    turn: int  # its seat's `Table.turns_taken`
    seat: int
    sure: int = 0  # 1 on a second tap


class RetiredMoveId(ControlId, route="move"):
    """On hands that 1.1.0 and earlier posted. A tap only brings the hand back."""

    action: str
    table: int
    deal: int
    move: int
    seat: int
    sure: int = 0


class HintId(ControlId, route="hint"):
    action: Literal["ask"]
    table: int


class ReactionId(ControlId, route="react"):
    action: Literal["well played", "oh no", "wow", "thanks"]
    table: int
    deal: int


class ShareId(ControlId, route="share"):
    action: Literal["share"]
    table: int


class OptionsId(ControlId, route="options"):
    action: str  # the option that the menu sets
    table: int


class ThreadId(ControlId, route="thread"):
    action: str  # a preset, or "default"
    deals: int = 0
    clock: int = 0  # 0 for the scope's usual one


class PrivateGameId(ControlId, route="private"):
    action: str  # these three as in `ThreadId`
    deals: int
    clock: int


class PrivateRematchId(ControlId, route="again"):
    action: Literal["rematch"]
    table: int


MenuAction = Literal["menu", "settings", "privacy", "rules", "leaderboard", "table", "leave"]


class MenuId(ControlId, route="menu"):
    action: MenuAction
    table: int = 0


class ConfigId(ControlId, route="config"):
    action: str


class SettingsId(ControlId, route="settings"):
    action: str


class LessonId(ControlId, route="learn"):
    action: Pick
    step: int


class LessonPageId(ControlId, route="lesson"):
    action: Literal["previous"]
    step: int


class FirstGameId(ControlId, route="play"):
    action: Literal["practice", "open"]  # "open" is on lessons that 1.1.0 posted


PanelAction = Literal["friends", "practice", "daily", "learn", "leaderboard", "games", "events", "post"]


class PanelId(ControlId, route="panel"):
    action: PanelAction


class PracticeId(ControlId, route="practice"):
    action: str  # "options", "start", or the option that the menu sets
    at_table: int = 0  # 1 on the table itself, which must stay


class OfferId(ControlId, route="offer"):
    action: Literal["join"]
    table: int


class CutId(ControlId, route="cut"):
    action: Literal["cut"]
    table: int


class SealId(ControlId, route="seal"):
    action: Literal["verify"]


class RulesId(ControlId, route="rules"):
    action: Literal["all"]
    table: int  # 0 for whichever `/29 rules` means


class DailyId(ControlId, route="daily"):
    action: Literal["deal"]
    day: int  # the date's ordinal
    number: int


class DailyMoveId(ControlId, route="dailymove"):
    action: Pick
    day: int
    number: int
    moves_seen: int
    sure: int = 0


DailyBoardAction = Literal["board", "previous", "next", "today", "open", "share", "zone"]


class DailyBoardId(ControlId, route="dailyboard"):
    action: DailyBoardAction
    day: int
    page: int


class ReminderId(ControlId, route="reminder"):
    action: Literal["remind", "stop", "unsubscribe"]  # the last is on the reminder itself


RoutineAction = Literal["calendar", "zone", "morning", "seasons", "here", "night"]


class RoutineId(ControlId, route="routine"):
    action: RoutineAction


HistoryAction = Literal["list", "mine", "all", "newer", "older"]


class HistoryId(ControlId, route="history"):
    action: HistoryAction
    user: int  # 0 for everyone
    page: int


class PastId(ControlId, route="past"):
    action: Literal["match", "deal"]  # what the menu's value is
    user: int
    page: int
    table: int


SheetAction = Literal["score", "previous", "next"]


class SheetId(ControlId, route="sheet"):
    action: SheetAction
    table: int
    last: int  # the page's last deal; 0 for the latest


class ReviewId(ControlId, route="review"):
    action: Literal["open", "jump"]
    table: int
    deal: int


StepAction = Literal["previous", "next", "summary"]


class StepId(ControlId, route="step"):
    action: StepAction
    table: int
    deal: int
    trick: int  # 0 for the summary


class CostliestId(ControlId, route="costliest"):
    action: Literal["mine"]
    table: int


class MistakeId(ControlId, route="mistake"):
    action: Literal["open"]
    table: int
    deal: int
    move: int  # its place in the record


class VerifyId(ControlId, route="verify"):
    action: Literal["open"]
    table: int
    deal: int


LeaderboardAction = Literal["top", "previous", "next", "board", "period", "season", "share"]


class LeaderboardId(ControlId, route="leaderboard"):
    action: LeaderboardAction
    board: int  # this and the period are places in their enumerations
    period: int
    season: int
    page: int


class SeasonId(ControlId, route="season"):
    action: Literal["confirm", "cancel"]
    ending: int


PrivacyAction = Literal["show", "export", "ask", "erase"]


class PrivacyId(ControlId, route="privacy"):
    action: PrivacyAction
    user: int


PoolAction = Literal[
    "now", "join them", "wait", "alone", "cancel", "ready", "computers", "pair", "partner",
    "choices", "rules", "strangers", "agree", "withdraw", "username", "alias", "tell", "quiet", "unblock",
]  # fmt: skip


class PoolId(ControlId, route="pool"):
    action: PoolAction


class PoolRulesId(ControlId, route="poolrules"):
    action: str  # a preset, or "any"


class PoolPartnerId(ControlId, route="poolpartner"):
    action: Literal["accept"]
    inviter: int


class OpenLobbyId(ControlId, route="lobby"):
    action: Literal["sit"]
    table: int
    seen_at: int  # when its terms were shown, in milliseconds


class BlockId(ControlId, route="block"):
    action: Literal["block", "seat"]
    table: int


EventAction = Literal[
    "join", "leave", "partner", "accept", "standings", "previous", "next", "past",
    "post", "start", "again", "manage", "panel", "round", "remove", "eject", "export", "cancel", "skip", "confirm",
    "zone", "when", "preview", "edit", "day", "hour", "minute", "rounds", "deals", "repeat", "retype", "typed",
]  # fmt: skip


class EventId(ControlId, route="event"):
    action: EventAction
    event: int
    number: int = 0  # a page, a round, or an entrant


RulingAction = Literal["table", "first", "draw", "second", "void", "played"]


class RulingId(ControlId, route="ruling"):
    action: RulingAction
    event: int
    round: int
    table: int  # in a menu of tables, how many come before its first
