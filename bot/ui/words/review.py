"""What a review says about a move, and about a position with every hand open."""

from collections.abc import Sequence

from bot.ai.hint import Hint, reason_for
from bot.ai.mistakes import Mistake
from bot.engine import Deal, Phase, Record, view_of
from bot.engine.seats import SEATS
from bot.i18n import N_, _
from bot.ui.words.cards import card_name, card_names, in_order, move_name
from bot.ui.words.deal import Narrator
from bot.ui.words.hints import hint_note

_BEFORE_THE_PLAY = {
    Phase.AUCTION: N_("Auction"),
    Phase.TRUMP: N_("Choice of trump"),
    Phase.DOUBLING: N_("Doubling"),
    Phase.SECOND_BID: N_("Second bid"),
    Phase.SINGLE_HAND: N_("Single hand"),
}


def trick_name(number: int) -> str:
    return _("Trick {number}").format(number=number)


def when(mistake: Mistake) -> str:
    return trick_name(mistake.trick + 1) if mistake.phase is Phase.TRICKS else _(_BEFORE_THE_PLAY[mistake.phase])


def in_tenths(points: float) -> str:
    whole, tenth = f"{points:.1f}".split(".")
    return _("{whole}.{tenth}").format(whole=whole, tenth=tenth)


def figures(mistake: Mistake) -> tuple[str, str]:
    """What the mover's side could expect: with the better move, and with the one played."""
    told = _signed_tenths if mistake.in_points else "{:.0%}".format
    return told(mistake.with_better), told(mistake.with_played)


def _signed_tenths(points: float) -> str:
    points = round(points, 1)
    return ("+" if points > 0 else "−" if points < 0 else "") + in_tenths(abs(points))


def comparison(mistake: Mistake, spoken: bool) -> str:
    if mistake.in_points:
        text = _("{with_better} game points on average with {better}, {with_played} with {played}, as played.")
    else:
        text = _("{with_better} with {better}, {with_played} with {played}, as played.")
    with_better, with_played = figures(mistake)
    better, played = (f"**{move_name(move, spoken)}**" for move in (mistake.better, mistake.played))
    return text.format(better=better, played=played, with_better=with_better, with_played=with_played)


def judgement(mistake: Mistake, names: Sequence[str], spoken: bool) -> str:
    told = _("From {name}'s seat: {comparison}").format(
        name=names[mistake.seat], comparison=comparison(mistake, spoken)
    )
    return f"❗ {when(mistake)} · {told}"


def points_note() -> str:
    return _("Game points are one side's less the other's.")


def advice(mistake: Mistake, record: Record, spoken: bool) -> str:
    """What Hint would have said of the better move."""
    view = view_of(record.replay(mistake.number), mistake.seat)
    return hint_note(Hint(mistake.better, reason_for(view, mistake.better, mistake.played)), spoken)


def onlooker(position: Deal, names: Sequence[str], spoken: bool) -> Narrator:
    """A narrator who knows the trump suit before it is revealed."""
    return Narrator(view_of(position, None)._replace(knows_trump=True, trump=position.trump), names, spoken)


def cards_left(position: Deal, say: Narrator) -> list[str]:
    """Each hand, with a card that is still face down in brackets."""
    held = {seat: [card_names(in_order(position.hands[seat]), say.spoken)] for seat in SEATS if position.hands[seat]}
    if position.trump_card and position.declarer is not None and not position.reveal and not position.over:
        held.setdefault(position.declarer, []).append(f"({card_name(position.trump_card, say.spoken)})")
    return [f"{say.player(seat)}: {' '.join(cards)}" for seat, cards in held.items()]
