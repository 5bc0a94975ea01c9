"""The three questions of the contest protocol and their answers, as written on the wire and as moves."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, PlainSerializer, PlainValidator, ValidationError
from pydantic.alias_generators import to_camel

from bot.engine import DECK, PRESETS, Bid, Call, Card, Move, Phase, Suit, Trump
from bot.engine.cards import quoted

RULES = PRESETS["contest"]
MAX_BYTES = 16_384  # the longest honest request is about 1 kB


def _card_name(card: Card) -> str:
    return str(card).replace("A", "1")


_CARDS = {_card_name(card): card for card in DECK}


def _read_card(value: object) -> Card:
    if isinstance(value, Card):
        return value
    if not isinstance(value, str) or value not in _CARDS:
        raise ValueError(f"{quoted(value)} is not a card: write a rank (J 9 1 T K Q 8 7) and a suit (S H D C)")
    return _CARDS[value]


def _read_trump(value: object) -> Suit | Literal[False]:
    if value is False:
        return False
    if value not in tuple(Suit):
        raise ValueError(f"{quoted(value)} is neither a suit (S H D C) nor false")
    return Suit(str(value))


WireCard = Annotated[Card, PlainValidator(_read_card), PlainSerializer(_card_name)]
FourCards = tuple[WireCard, WireCard, WireCard, WireCard]


class WireObject(BaseModel):
    """A JSON object with camelCase keys. Unknown keys are ignored, and no value is converted to fit."""

    model_config = ConfigDict(
        alias_generator=to_camel, populate_by_name=True, strict=True, frozen=True, allow_inf_nan=False
    )

    def to_json(self) -> str:
        return self.model_dump_json(by_alias=True, exclude_none=True)


class BidState(WireObject):
    """The duel's earlier player (the defender) and later one, and the bid of each."""

    defender_id: str
    challenger_id: str
    defender_bid: int
    challenger_bid: int


class Team(WireObject):
    """A side, its bid (0 for the defenders) and its card points."""

    players: tuple[str, str]
    bid: int
    won: int


class Revealed(WireObject):
    """Who asked for trump, and in which trick, from 1."""

    hand: int = Field(ge=1, le=8)
    player_id: str


class MoveRequest(WireObject):
    """The fields of every request, which are all that `/chooseTrump` has."""

    player_id: str
    player_ids: tuple[str, str, str, str]
    time_remaining: Annotated[float, PlainSerializer(int)]  # some programs read only a whole number
    cards: tuple[WireCard, ...] = Field(min_length=1, max_length=8)
    bid_history: tuple[tuple[str, int], ...]


class BidRequest(MoveRequest):
    """A request to `/bid`."""

    bid_state: BidState


class PlayRequest(MoveRequest):
    """A request to `/play`."""

    teams: tuple[Team, Team]
    played: tuple[WireCard, ...] = Field(max_length=3)
    hands_history: tuple[tuple[str, FourCards, str], ...] = Field(max_length=7)
    trump_suit: Annotated[Suit | Literal[False], PlainValidator(_read_trump), PlainSerializer(lambda value: value)]
    trump_revealed: Revealed | Literal[False]


PATHS: dict[type[MoveRequest], str] = {BidRequest: "/bid", MoveRequest: "/chooseTrump", PlayRequest: "/play"}


class Answer(WireObject):
    """An answer to any of the questions. One to `/play` may both ask for the reveal and give a card."""

    bid: int | None = None
    suit: Suit | None = None
    reveal_trump: bool | None = None
    card: WireCard | None = None


def cause_of(error: ValidationError) -> str:
    """The first thing wrong with a message, and where it is."""
    first = error.errors()[0]
    place = ".".join(str(step) for step in first["loc"]) or "the body"
    return f"{place}: {first['msg'].removeprefix('Value error, ')}"


def answer_for(move: Move) -> Answer:
    if isinstance(move, Card):
        return Answer(card=move)
    if isinstance(move, Trump):
        return Answer(suit=move.suit)
    if move is Call.REVEAL:
        return Answer(reveal_trump=True)
    return Answer(bid=move.points if isinstance(move, Bid) else 0)


def moves_in(answer: Answer, phase: Phase) -> list[Move]:
    """The moves that an answer makes, in order; none if it does not answer the question."""
    if phase is Phase.AUCTION:
        return [] if answer.bid is None else [bid_move(answer.bid)]
    if phase is Phase.TRUMP:
        return [Trump(answer.suit)] if answer.suit else []
    reveal: list[Move] = [Call.REVEAL] if answer.reveal_trump else []
    return [*reveal, answer.card] if answer.card else reveal


def bid_move(points: int) -> Move:
    return Bid(points) if points else Call.PASS
