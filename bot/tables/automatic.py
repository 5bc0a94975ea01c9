"""Moves that a person need not tap, and those that they must tap twice."""

from typing import NamedTuple

from bot.engine import Bid, Call, Card, Hand, Move, Phase, View
from bot.engine.cards import Suit, of_suit
from bot.people import Preferences

RASH_RAISE = 5  # over the lowest bid on offer
_JACK = 7  # its strength


class Habits(NamedTuple):
    """What a player has asked to be spared. A seat keeps a copy, so that its hand and its clock always agree."""

    auto_play: bool = True
    never: tuple[Phase, ...] = ()  # the questions that they always decline

    @classmethod
    def of(cls, chosen: Preferences) -> "Habits":
        asked = {
            Phase.DOUBLING: chosen.ask_double,
            Phase.SECOND_BID: chosen.ask_second_bid,
            Phase.SINGLE_HAND: chosen.ask_single,
        }
        return cls(chosen.auto_play, tuple(phase for phase, wanted in asked.items() if not wanted))


def forced_move(view: View, habits: Habits) -> Move | None:
    """The move that a seat on turn need not decide: its only one, or a pass that it is sure to make."""
    if view.phase in habits.never and view.legal:
        return Call.PASS
    if view.phase is Phase.SINGLE_HAND and view.legal and habits.auto_play and is_hopeless_alone(view.dealt):
        return Call.PASS  # it takes as long as an only move, so its timing tells nothing
    return view.legal[0] if len(view.legal) == 1 and (habits.auto_play or is_last_trick(view)) else None


def automatic_move(view: View, habits: Habits, premove: Card | None = None) -> Move | None:
    """The move that makes itself for a seat on turn, if any does: a forced one, or the card that it chose early."""
    return forced_move(view, habits) or (premove if premove in view.legal and not offers_a_call(view) else None)


def offers_a_call(view: View) -> bool:
    """Whether the reveal or the pair is on offer, which a card chosen early must not throw away."""
    return Call.REVEAL in view.legal or Call.PAIR in view.legal


def is_hopeless_alone(hand: Hand) -> bool:
    """Whether two or more cards outrank the best of its suits. Nearly always an opponent has one, and takes a trick."""
    best = (max(card.strength for card in cards) for suit in Suit if (cards := of_suit(hand, suit)))
    return sum(_JACK - each for each in best) >= 2


def is_last_trick(view: View) -> bool:
    return len(view.tricks) == 7


def needs_second_tap(view: View, move: Move) -> bool:
    """Whether a slip of the thumb on this move could cost the match."""
    if move not in view.legal:
        return False
    if isinstance(move, Bid) and view.phase is Phase.AUCTION:
        return move.points >= RASH_RAISE + min(each.points for each in view.legal if isinstance(each, Bid))
    return isinstance(move, Bid) or move is Call.SINGLE
