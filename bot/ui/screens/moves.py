"""A seat's cards and moves as buttons, with the little that is needed to choose among them."""

from collections.abc import Callable

from discord import ButtonStyle

from bot.engine import Bid, Call, Card, Hand, Move, Phase, Trump, View
from bot.i18n import _
from bot.people import Preferences
from bot.ui.ids import BID_MENU, ControlId, Pick
from bot.ui.pictures import draw_hand
from bot.ui.screen import Button, Drawing, Face, Option, Part, Select, lines, rows, small
from bot.ui.words.cards import card_names, in_order, move_name, short_reminder
from bot.ui.words.deal import Narrator

IdOfPick = Callable[[Pick], ControlId]

_BLANK = "–"  # keeps the place of a card that is played or face down
_CARDS_ACROSS = 4
_CALLS_ACROSS = 3
_LIKELY_BIDS = 3  # with Pass, one row of a phone
_STYLES: dict[Move, ButtonStyle] = {
    Call.PASS: ButtonStyle.secondary,
    Call.REVEAL: ButtonStyle.success,
    Call.PAIR: ButtonStyle.success,
    **dict.fromkeys((Call.DOUBLE, Call.REDOUBLE, Call.SET, Call.SINGLE), ButtonStyle.danger),
}


def situation(say: Narrator) -> str:
    """The contract and the tricks, repeated beside the cards so that nobody scrolls to the table."""
    reminder = None if say.view.phase is Phase.TRICKS else short_reminder()  # in the play, room is short
    return lines(
        small(reminder, say.terms(), say.points(), say.trump(), say.last_trick()),
        say.bids() if say.view.phase is Phase.AUCTION else say.trick(),
    )


def card_button(card: Card, control: ControlId, style: ButtonStyle, preferences: Preferences) -> Button:
    face = None if preferences.spoken_cards else Face(card, preferences.four_colour)
    return Button(move_name(card, preferences.spoken_cards), control, style, face=face)


def move_parts(
    view: View,
    preferences: Preferences,
    id_of: IdOfPick,
    *extra: Button | None,
    any_card: bool = False,
    premove: Card | None = None,
    pictured: bool = True,
) -> list[Part]:
    """The hand and the legal moves. In the play the cards come last, where the rows above cannot shift them.

    With `any_card`, those that cannot be played now take taps too. `premove` is the one that was chosen early.
    The hand is `pictured` unless the same message has a table that shows it.
    """

    def button(move: Move) -> Button:
        card, style = move.card if isinstance(move, Trump) else move, _STYLES.get(move, ButtonStyle.primary)
        if not isinstance(card, Card):
            return Button(move_name(move, preferences.spoken_cards), id_of(move), style)
        if move in view.legal:
            return card_button(card, id_of(move), style, preferences)
        if card not in view.hand:
            return Button(_BLANK, id_of(card), disabled=not (any_card and card is _last_played(view)))
        style = ButtonStyle.success if card is premove else ButtonStyle.secondary
        return card_button(card, id_of(card), style, preferences)._replace(disabled=not any_card)

    hand, cards = _arranged(view.hand, view, preferences), _cards(view, preferences, pictured)
    others = [each for each in extra if each]
    calls = [button(move) for move in view.legal if isinstance(move, Call)]
    if view.phase is Phase.TRICKS:
        places = [button(card) for card in _arranged(view.dealt, view, preferences)]
        return [*cards, *rows(calls + others, _CALLS_ACROSS), *rows(places, _CARDS_ACROSS)]
    if view.phase is Phase.TRUMP and view.legal:
        suits = [move for move in view.legal if isinstance(move, Trump)]
        suits.sort(key=lambda move: hand.index(move.card) if move.card else 0)
        by_card = view.rules.trump_choice == "card"
        choices = rows([button(move) for move in suits], _CARDS_ACROSS if by_card else 2)
        return [*cards, *choices, *rows(calls + others, _CALLS_ACROSS)]
    bids = [move for move in view.legal if isinstance(move, Bid)]
    higher = tuple(Option(str(bid), str(bid)) for bid in bids[_LIKELY_BIDS:])
    menu = [Select(id_of(BID_MENU), _("A higher bid…"), higher)] if higher else []
    likely = calls + [button(bid) for bid in bids[:_LIKELY_BIDS]]
    return [*cards, *rows(likely, 5), *menu, *rows(others, _CALLS_ACROSS)]


def second_tap(
    view: View, preferences: Preferences, move: Move, sure: ControlId, back: ControlId, *, pictured: bool = True
) -> list[Part]:
    """In place of the moves, after the first tap on one that could cost the match."""
    if isinstance(move, Bid):
        question, label = _("Really bid {bid}?").format(bid=move), _("Bid {bid}").format(bid=move)
    else:
        question, label = _("Really play alone, and win every trick?"), move_name(move)
    return [
        *_cards(view, preferences, pictured),
        f"❓ **{question}**",
        *rows([Button(label, sure, ButtonStyle.danger), Button(_("Back"), back)], 2),  # a double tap lands on Back
    ]


def held(view: View, preferences: Preferences) -> Hand:
    """The seat's cards in its chosen order, with one that it has laid face down."""
    down = _face_down(view)
    return _arranged((*view.hand, down) if down else view.hand, view, preferences)


def hand_in_words(view: View, preferences: Preferences) -> str:
    """Empty while the cards are buttons."""
    choosing_a_card = view.phase is Phase.TRUMP and view.legal and view.rules.trump_choice == "card"
    if view.phase is Phase.TRICKS or choosing_a_card or view.to_move is None:
        return ""
    return "## " + card_names(_arranged(view.hand, view, preferences), preferences.spoken_cards)


def _cards(view: View, preferences: Preferences, pictured: bool) -> list[Part]:
    """The hand above its buttons, until the play begins.

    Every edit uploads a message's picture again, so the hand is one only on its owner's turn, when it holds still.
    """
    cards, text = held(view, preferences), hand_in_words(view, preferences)
    if view.phase is Phase.TRICKS or not (pictured or preferences.spoken_cards):
        return []
    if preferences.spoken_cards or not view.legal:
        return [text] if text else []
    deck = (("four_colour", preferences.four_colour),)
    return [Drawing(draw_hand, (cards, _face_down(view)), card_names(cards, spoken=True), deck, text)]


def _face_down(view: View) -> Card | None:
    return None if view.reveal or view.trump_card in view.hand or view.single_hand else view.trump_card


def _arranged(cards: Hand, view: View, preferences: Preferences) -> Hand:
    if preferences.order == "dealt":
        return tuple(card for card in view.dealt if card in cards)
    return in_order(cards, preferences.order)


def _last_played(view: View) -> Card | None:
    """The seat's latest card. It may have played itself while a tap on it was on its way."""
    own = (move for seat, move in reversed(view.turns) if seat == view.seat and isinstance(move, Card))
    return next(own, None)
