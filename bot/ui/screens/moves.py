"""A seat's cards and moves as buttons, with the little that is needed to choose among them."""

from collections.abc import Callable

from discord import ButtonStyle

from bot.engine import Call, Card, Hand, Move, Phase, Trump, View
from bot.store.people import Preferences
from bot.ui.ids import ControlId
from bot.ui.screen import Button, Face, Part, dotted, lines, rows, small
from bot.ui.words.cards import card_names, in_order, move_name, short_reminder
from bot.ui.words.deal import Narrator

IdOfMove = Callable[[Move], ControlId]

_ACROSS = 3  # cards with their faces; a fourth would wrap on a phone
_STYLES: dict[Move, ButtonStyle] = {
    Call.PASS: ButtonStyle.secondary,
    Call.REVEAL: ButtonStyle.success,
    Call.PAIR: ButtonStyle.success,
    **dict.fromkeys((Call.DOUBLE, Call.REDOUBLE, Call.SET, Call.SINGLE), ButtonStyle.danger),
}


def situation(say: Narrator) -> str:
    """The contract and the trick, repeated beside the cards so that nobody scrolls to the table."""
    view = say.view
    return lines(
        small(short_reminder(), dotted([say.contract(), say.trump(), say.reveal()])),
        say.bids() if view.phase is Phase.AUCTION else say.trick() or say.last_trick(),
    )


def move_parts(view: View, preferences: Preferences, move_id: IdOfMove, *extra: Button | None) -> list[Part]:
    """The hand and the legal moves. In the play the cards come last, where the rows above cannot shift them."""

    def button(move: Move) -> Button:
        card = move.card if isinstance(move, Trump) else move
        legal = move in view.legal
        return Button(
            move_name(move, preferences.spoken_cards),
            move_id(move),
            _STYLES.get(move, ButtonStyle.primary) if legal else ButtonStyle.secondary,
            disabled=not legal,
            face=Face(card, preferences.four_colour) if isinstance(card, Card) else None,
        )

    hand = _arranged(view, preferences)
    others = [each for each in extra if each]
    if view.phase is Phase.TRICKS:
        calls = [button(move) for move in view.legal if isinstance(move, Call)]
        return [*rows(calls + others, _ACROSS), *rows([button(card) for card in hand], _ACROSS)]
    cards = "## " + card_names(hand, preferences.spoken_cards)
    if view.phase is Phase.TRUMP:
        suits = [move for move in view.legal if isinstance(move, Trump)]
        suits.sort(key=lambda move: hand.index(move.card) if move.card else 0)
        calls = [button(move) for move in view.legal if isinstance(move, Call)]
        return [cards, *rows([button(move) for move in suits], 2), *rows(calls + others, _ACROSS)]
    return [cards, *rows([button(move) for move in view.legal] + others, 5)]


def _arranged(view: View, preferences: Preferences) -> Hand:
    if preferences.order == "dealt":
        return tuple(card for card in view.dealt if card in view.hand)
    return in_order(view.hand, preferences.order)
