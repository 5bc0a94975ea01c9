"""What is wanted now: of the player reading, or of the others."""

from collections.abc import Sequence

from bot.engine import Call, Card, Move, Phase, View
from bot.engine.phases.auction import OVER_PARTNER
from bot.engine.phases.doubling import STAKES
from bot.engine.seats import partner_of
from bot.i18n import N_, _
from bot.ui.words.cards import suit_symbol

_QUESTIONS: dict[Move, str] = {
    Call.DOUBLE: N_("Double the stake, or pass?"),
    Call.REDOUBLE: N_("You are doubled. Redouble, or pass?"),
    Call.SET: N_("You are redoubled. Call set, or pass?"),
}
_WAITING = {
    Phase.AUCTION: N_("{name} to bid"),
    Phase.TRUMP: N_("{name} to choose trump"),
    Phase.SECOND_BID: N_("The declarers may raise their bid"),
    Phase.SINGLE_HAND: N_("Anyone for a single hand?"),
    Phase.TRICKS: N_("{name} to play"),
}
_WAITING_AT_STAKE = {
    1: N_("The defenders may double"),
    STAKES[Call.DOUBLE]: N_("The declarers may redouble"),
    STAKES[Call.REDOUBLE]: N_("The defenders may call set"),
}


def waiting_for(view: View, names: Sequence[str]) -> str:
    """Whose move it is, or which question is open."""
    assert view.to_move is not None
    if view.phase is Phase.DOUBLING:
        return _(_WAITING_AT_STAKE[view.stake])
    return _(_WAITING[view.phase]).format(name=names[view.to_move])


def your_turn(view: View, spoken: bool = False) -> str:
    """For a view that has legal moves."""
    match view.phase:
        case Phase.AUCTION:
            return _your_bid(view)
        case Phase.TRUMP if view.rules.trump_choice == "card":
            return _("You won the auction. Lay a card face down: its suit is trump.")
        case Phase.TRUMP:
            return _("You won the auction. Choose trump in secret.")
        case Phase.DOUBLING:
            return _(_QUESTIONS[view.legal[-1]])
        case Phase.SECOND_BID:
            return _("Raise your side's bid to {lowest} or more, or pass?").format(lowest=view.legal[1])
        case Phase.SINGLE_HAND if Call.SINGLE in view.legal:
            return _("Play a single hand and win every trick alone, or pass?")
        case Phase.SINGLE_HAND:
            return _("Your hand cannot lose, so it may not be played single: pass.")
    return _your_play(view, spoken)


def _your_bid(view: View) -> str:
    assert view.seat is not None
    if Call.PASS not in view.legal:
        return (
            _("All have passed: you must bid.") if view.turns else _("You speak first, so you must open the bidding.")
        )
    if view.rules.over_partner == "twenty" and view.bidder == partner_of(view.seat) and view.bid < OVER_PARTNER:
        return _("Your partner holds the bid: pass, or bid {lowest} or more.").format(lowest=OVER_PARTNER)
    return _("Bid or pass.")


def _your_play(view: View, spoken: bool) -> str:
    cards = [move for move in view.legal if isinstance(move, Card)]
    if not cards:
        return _("Reveal trump.")
    if not view.trick.cards:
        return _("Lead a card.")
    if cards[0].suit is view.trick.cards[0].suit:
        return _("Follow {suit}.").format(suit=suit_symbol(cards[0].suit, spoken))
    if Call.REVEAL in view.legal:
        return _("Discard, or reveal trump.")
    return _("Play a trump.") if len(cards) < len(view.hand) else _("Play any card.")


def countdown(deadline: float | None) -> str | None:
    """Discord keeps this up to date by itself, in each reader's language."""
    return None if deadline is None else f"⏱️ <t:{round(deadline)}:R>"
