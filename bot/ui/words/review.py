"""What a review says about a move, and about a position with every hand open."""

from collections.abc import Sequence

from bot.ai.review import Moment
from bot.engine import Call, Deal, Trump, view_of
from bot.engine.seats import SEATS
from bot.i18n import _
from bot.ui.words.cards import card_name, card_names, in_order, move_name
from bot.ui.words.deal import Narrator


def trick_name(number: int) -> str:
    return _("Trick {number}").format(number=number)


def when(moment: Moment) -> str:
    chooses_trump = isinstance(moment.played, Trump) or moment.played in (Call.SEVENTH_CARD, Call.NO_TRUMP)
    return _("Choice of trump") if chooses_trump else trick_name(moment.trick + 1)


def judgement(moment: Moment, names: Sequence[str], spoken: bool) -> str:
    text = _("{name} chose {played}, but {better} was better. The contract's chance went from {before} to {after}.")
    return f"❗ {when(moment)}: " + text.format(
        name=names[moment.seat],
        played=f"**{move_name(moment.played, spoken)}**",
        better=f"**{move_name(moment.better, spoken)}**",
        before=f"{moment.before:.0%}",
        after=f"{moment.after:.0%}",
    )


def onlooker(position: Deal, names: Sequence[str], spoken: bool) -> Narrator:
    """A narrator who knows the trump suit before it is revealed."""
    return Narrator(view_of(position, None)._replace(knows_trump=True, trump=position.trump), names, spoken)


def cards_left(position: Deal, say: Narrator) -> list[str]:
    """Each hand, with a card that is still face down in brackets."""
    held = {seat: [card_names(in_order(position.hands[seat]), say.spoken)] for seat in SEATS if position.hands[seat]}
    if position.trump_card and position.declarer is not None and not position.reveal and not position.over:
        held.setdefault(position.declarer, []).append(f"({card_name(position.trump_card, say.spoken)})")
    return [f"{say.player(seat)}: {' '.join(cards)}" for seat, cards in held.items()]
