"""What a review says about a move, and about a position with every hand open."""

from collections.abc import Sequence

from bot.ai.call_odds import CallOdds
from bot.ai.mistakes import Mistake
from bot.ai.weakness import MistakeKind, Weakness
from bot.engine import Bid, Deal, Phase, view_of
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
HABITS = {
    MistakeKind.OVERBID: N_("bidding too high"),
    MistakeKind.UNDERBID: N_("bidding too little on good cards"),
    MistakeKind.RASH_RAISE: N_("raising the stake on weak cards"),
    MistakeKind.MISSED_RAISE: N_("missing a chance to raise the stake"),
    MistakeKind.TRUMP_CHOICE: N_("choosing the wrong trump"),
    MistakeKind.EARLY_REVEAL: N_("revealing trump too soon"),
    MistakeKind.LATE_REVEAL: N_("not revealing trump when you should"),
    MistakeKind.LEAD: N_("leading the wrong card"),
    MistakeKind.TRICK_LEFT: N_("leaving the opponents a trick that you could fight for"),
    MistakeKind.POINTS_SPENT: N_("playing a card with points too soon"),
    MistakeKind.POINTS_WITHHELD: N_("keeping points back from your partner's trick"),
}


def trick_name(number: int) -> str:
    return _("Trick {number}").format(number=number)


def stage_name(phase: Phase) -> str:
    return _(_BEFORE_THE_PLAY[phase])


def when(mistake: Mistake) -> str:
    return trick_name(mistake.trick + 1) if mistake.phase is Phase.TRICKS else stage_name(mistake.phase)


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


def advice(mistake: Mistake, spoken: bool) -> str | None:
    return hint_note(mistake.advice, spoken) if mistake.advice else None


def odds_note(odds: CallOdds, spoken: bool) -> str:
    if isinstance(odds.call, Bid):
        text = _("If a bid of {call} stands, its chance of being made is {chance}.")
    else:
        text = _("With {call}, the contract's chance of being made is {chance}.")
    return "🎯 " + text.format(call=f"**{move_name(odds.call, spoken)}**", chance=f"{odds.made:.0%}")


def habit_note(weakness: Weakness) -> str:
    text = _("Your costliest habit is {habit}: {times} times in your last {deals} deals.")
    return "📌 " + text.format(habit=f"**{_(HABITS[weakness.kind])}**", times=weakness.times, deals=weakness.deals)


def onlooker(position: Deal, names: Sequence[str], spoken: bool) -> Narrator:
    """A narrator who knows the trump suit before it is revealed."""
    return Narrator(view_of(position, None)._replace(knows_trump=True, trump=position.trump), names, spoken)


def cards_left(position: Deal, say: Narrator) -> list[str]:
    """Each hand, with a card that is still face down in brackets."""
    held = {seat: [card_names(in_order(position.hands[seat]), say.spoken)] for seat in SEATS if position.hands[seat]}
    if position.trump_card and position.declarer is not None and not position.reveal and not position.over:
        held.setdefault(position.declarer, []).append(f"({card_name(position.trump_card, say.spoken)})")
    return [f"{say.player(seat)}: {' '.join(cards)}" for seat, cards in held.items()]
