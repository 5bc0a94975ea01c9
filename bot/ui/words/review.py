"""What a review says about a move, and about a position with every hand open."""

from collections.abc import Sequence

from bot.ai.hint import Hint, reason_for
from bot.ai.review import Moment
from bot.engine import Call, Deal, Trump, View, view_of
from bot.engine.seats import SEATS, side_of
from bot.i18n import _
from bot.ui.words.cards import card_name, card_names, in_order, move_name
from bot.ui.words.deal import Narrator
from bot.ui.words.hints import hint_note


def trick_name(number: int) -> str:
    return _("Trick {number}").format(number=number)


def when(moment: Moment) -> str:
    chooses_trump = isinstance(moment.played, Trump) or moment.played in (Call.SEVENTH_CARD, Call.NO_TRUMP)
    return _("Choice of trump") if chooses_trump else trick_name(moment.trick + 1)


def own_chances(moment: Moment, view: View) -> tuple[str, str]:
    """The mover's side's chance of the deal: with the better move, and with the one played. `view` is theirs."""
    assert view.declarer is not None
    defends = side_of(moment.seat) != side_of(view.declarer)
    better, played = (f"{1 - made if defends else made:.0%}" for made in (moment.before, moment.after))
    return better, played


def judgement(moment: Moment, view: View, names: Sequence[str], spoken: bool) -> str:
    with_better, with_played = own_chances(moment, view)
    text = _("From {name}'s seat: {with_better} with {better}, {with_played} with {played}, as played.")
    told = text.format(
        name=names[moment.seat],
        better=f"**{move_name(moment.better, spoken)}**",
        played=f"**{move_name(moment.played, spoken)}**",
        with_better=with_better,
        with_played=with_played,
    )
    return f"❗ {when(moment)}: {told}"


def advice(moment: Moment, view: View, spoken: bool) -> str:
    """What Hint would have said of the better move."""
    return hint_note(Hint(moment.better, reason_for(view, moment.better)), spoken)


def onlooker(position: Deal, names: Sequence[str], spoken: bool) -> Narrator:
    """A narrator who knows the trump suit before it is revealed."""
    return Narrator(view_of(position, None)._replace(knows_trump=True, trump=position.trump), names, spoken)


def cards_left(position: Deal, say: Narrator) -> list[str]:
    """Each hand, with a card that is still face down in brackets."""
    held = {seat: [card_names(in_order(position.hands[seat]), say.spoken)] for seat in SEATS if position.hands[seat]}
    if position.trump_card and position.declarer is not None and not position.reveal and not position.over:
        held.setdefault(position.declarer, []).append(f"({card_name(position.trump_card, say.spoken)})")
    return [f"{say.player(seat)}: {' '.join(cards)}" for seat, cards in held.items()]
