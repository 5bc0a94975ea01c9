"""A view of a deal, told in lines of text."""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from bot.engine import Bid, Call, Card, Move, Phase, Trick, View, VoidReason
from bot.engine.highlights import Highlight, highlight_of
from bot.engine.scoring import worth_of
from bot.engine.seats import partner_of, side_of
from bot.engine.view import second_bids
from bot.i18n import N_, _
from bot.store.deals import Story
from bot.ui.screen import dotted, lines, small
from bot.ui.words.cards import card_name, card_names, in_order, move_name, suit_name, suit_symbol
from bot.ui.words.names import SIDE_MARKS, of_side, without_robot

_VOID_REASONS = {
    VoidReason.ALL_PASSED: N_("Thrown in: all four passed."),
    VoidReason.NO_POINTS: N_("Thrown in: one of the first two bidders had no points in four cards."),
    VoidReason.NO_TRUMPS: N_("Thrown in: the defenders held no trump."),
    VoidReason.FOUR_JACKS: N_("Thrown in: one player held all four jacks."),
    VoidReason.BLANK_HAND: N_("Thrown in: one player had no points in eight cards."),
    VoidReason.UNREVEALED: N_("Thrown in: trump was never revealed."),
}
_DOUBLES = {Call.DOUBLE: N_("{name} doubled"), Call.REDOUBLE: N_("{name} redoubled"), Call.SET: N_("{name} called set")}
_EXCLAIMED = {
    Call.REVEAL: ("👑", N_("{name} opens trump: {trump}!")),
    Call.PAIR: ("💍", N_("{name} has the pair! Now it's {target}.")),
    Call.DOUBLE: ("🔥", N_("{name} doubles!")),
    Call.REDOUBLE: ("🔥", N_("{name} redoubles!")),
    Call.SET: ("🔥", N_("{name} calls set!")),
}


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−") if number else "0"


def match_score(names: Sequence[str], score: tuple[int, int]) -> list[str]:
    """Each side's names and score."""
    return [f"{of_side(names, side)} **{signed(score[side])}**" for side in (0, 1)]


def side_scores(score: tuple[int, int]) -> str:
    """Both scores, by the sides' marks alone."""
    return " ".join(f"{SIDE_MARKS[side]}**{signed(score[side])}**" for side in (0, 1))


def how_it_ended(story: Story) -> str | None:
    """Why computers played the deal's last cards, if they did."""
    if story.abandoned_at is not None:
        return _("The table ended, so computers finished this deal.")
    return _("It was all over early, so the last cards played themselves.") if story.certain_at else None


def headline(say: "Narrator", number: int, story: Story) -> str:
    """A finished deal, with what its picture cannot say."""
    view = say.view
    lost_single = view.single_hand and view.result is not None and not view.result.made
    details = [say.bids(), say.doubles(), say.trump() if view.seventh_card else None]
    return lines(
        dotted([f"**{_('Deal {number}').format(number=number)}**", say.outcome("\n")]),
        small(dotted(details), dotted([how_it_ended(story), say.last_trick() if lost_single else None])),
    )


class Narrator(NamedTuple):
    """Each method gives one line, or None where there is nothing to say."""

    view: View
    names: Sequence[str]
    spoken: bool = False  # cards by name, for a screen reader
    show_points: bool = True

    def player(self, seat: int) -> str:
        return f"{SIDE_MARKS[side_of(seat)]} {self.names[seat]}"

    def dealer(self) -> str:
        return _("Dealer: {name}").format(name=self.names[self.view.dealer])

    def bids(self) -> str | None:
        """Each seat's highest bid, while the auction lasts whether it has passed, and after it any second bids."""
        view, bids = self.view, _auction_bids(self.view)
        passed = view.passed if view.phase is Phase.AUCTION else ()
        spoke = dict.fromkeys(seat for seat, _move in view.turns if seat in bids or seat in passed)
        said = []
        for seat in spoke:
            calls = [bids.get(seat), Call.PASS if seat in passed else None]
            said.append(f"{without_robot(self.names[seat])} {', '.join(move_name(call) for call in calls if call)}")
        return _("Bids: {bids}").format(bids=dotted([*said, *self._raises()])) if said else None

    def contract(self) -> str | None:
        """The terms, and the points taken so far."""
        return dotted([self.terms(), self.points()]) or None

    def terms(self) -> str | None:
        """Who has undertaken what, and for how much."""
        view = self.view
        if view.declarer is None:
            return None
        name = self.player(view.declarer)
        stake = _("stake ×{stake}").format(stake=view.stake) if view.stake > 1 else None
        if view.single_hand:
            return dotted([_("{name} plays a single hand and must win every trick").format(name=name), stake])
        if view.rules.stakes == "stepped":
            won, lost = (view.stake * worth_of(view.rules, view.bid, made=made) for made in (True, False))
            stake = _("worth +{won} or −{lost}").format(won=won, lost=lost)
        bid = _("{name} bid {bid}").format(name=name, bid=_auction_bids(view)[view.declarer])
        told = dotted([bid, *self._raises()])
        if view.pair is not None:
            told += "; " + _("{holder}'s pair makes it {target}").format(
                holder=self.names[view.pair], target=view.target
            )
        return dotted([told, stake])

    def points(self) -> str | None:
        view = self.view
        if view.declarer is None or not view.tricks or not (self.show_points or view.to_move is None):
            return None
        side = side_of(view.declarer)
        return _("points: {declarers} {points} of {target}, {defenders} {against}").format(
            declarers=SIDE_MARKS[side],
            points=view.points[side],
            target=view.target,
            defenders=SIDE_MARKS[1 - side],
            against=view.points[1 - side],
        )

    def trump(self) -> str | None:
        view = self.view
        if view.declarer is None or view.phase is Phase.TRUMP or view.single_hand:
            return None
        if not view.knows_trump:
            return _("Trump: the seventh card, face down") if view.seventh_card else _("Trump: face down")
        trump = suit_name(view.trump, self.spoken) if view.trump else _("none")
        card = card_name(view.trump_card, self.spoken) if view.trump_card else None
        if view.seventh_card and (view.reveal or view.to_move is None):
            return _("Trump: the seventh card, {card}").format(card=card)
        if view.reveal or view.to_move is None:
            return _("Trump: {trump}").format(trump=f"{trump} ({card})" if card else trump)
        if card:
            return _("Trump: your {card}, face down").format(card=card)
        return _("Trump: {trump}, still secret").format(trump=trump)

    def doubles(self) -> str | None:
        calls = [(seat, move) for seat, move in self.view.turns if isinstance(move, Call) and move in _DOUBLES]
        return dotted(_(_DOUBLES[call]).format(name=self.names[seat]) for seat, call in calls) or None

    def news(self) -> str | None:
        return self.big_calls() or self.doubles()

    def big_calls(self) -> str:
        """A single hand, a double that has just been called, or a reveal or a pair while its trick lies there."""
        view = self.view
        if view.single_hand and view.declarer is not None:
            text = "🔥 " + _("{name} goes it alone! {partner} sits out.")
            return text.format(name=self.names[view.declarer], partner=self.names[partner_of(view.declarer)])
        cards, told = 0, []
        for seat, move in view.turns:
            cards += isinstance(move, Card)
            if move in (Call.REVEAL, Call.PAIR) and cards // 4 >= len(view.tricks) - (not view.trick.cards):
                told.append(self._exclaimed(seat, move))
        if highlight_of(view) is Highlight.DOUBLE:
            return self._exclaimed(*view.turns[-1])
        return lines(*told)

    def settled(self) -> str:
        """For a deal whose score is certain before its last trick."""
        view = self.view
        assert view.declarer is not None
        made = view.points[side_of(view.declarer)] >= view.target
        text = _("{name} is home! Cards down.") if made else _("{name} can't make it. Cards down!")
        return text.format(name=self.names[view.declarer])

    def trick(self) -> str | None:
        trick = self.view.trick
        return (
            _("Trick: {cards}").format(cards=self._plays(trick, _("winning") if self.spoken else None))
            if trick.cards
            else None
        )

    def last_trick(self) -> str | None:
        tricks = self.view.tricks
        return _("Last trick: {cards}").format(cards=self._plays(tricks[-1], _("took it"))) if tricks else None

    def outcome(self, before_score: str = " ") -> str | None:
        """A newline `before_score` keeps the score in one piece on a phone."""
        view, result = self.view, self.view.result
        if view.void_reason:
            return _(_VOID_REASONS[view.void_reason])
        if result is None or view.declarer is None:
            return None
        if view.single_hand:
            text = _("{name} made the single hand.") if result.made else _("{name} lost the single hand.")
        else:
            text = _("{name} made {target}.") if result.made else _("{name} failed to make {target}.")
            text += " " + _("Points taken: {points}.").format(points=view.points[side_of(view.declarer)])
        if result.rout:
            text = lines("⚡ " + _("What a rout! It counts twice."), text)
        elif highlight_of(view) is Highlight.LAST_TRICK:
            cry = _("Made on the very last trick!") if result.made else _("Broken on the very last trick!")
            text = lines(f"💥 {cry}", text)
        with_pair = _("the bid of {bid} ({target} after the pair)").format(bid=view.bid, target=view.target)
        told = text.format(name=self.player(view.declarer), target=view.bid if view.pair is None else with_pair)
        changes = (f"{SIDE_MARKS[side]} {signed(change)}" for side, change in enumerate(result.score) if change)
        return told + before_score + dotted(changes)

    def hands(self) -> list[str]:
        """All four, once the deal is over: as many cards as had been dealt."""
        count = 4 if self.view.declarer is None else 8
        return [
            f"{self.player(seat)}: {card_names(in_order(hand[:count]), self.spoken)}"
            for seat, hand in enumerate(self.view.shown)
        ]

    def _raises(self) -> list[str]:
        text = _("{name} raised the bid to {bid}")
        return [text.format(name=self.names[seat], bid=bid) for seat, bid in second_bids(self.view).items()]

    def _exclaimed(self, seat: int, call: Move | None) -> str:
        view = self.view
        assert isinstance(call, Call)
        mark, text = _EXCLAIMED[call]
        trump = suit_symbol(view.trump, self.spoken) if view.trump else _("none")
        return f"{mark} **{_(text).format(name=self.names[seat], trump=trump, target=view.target)}**"

    def _plays(self, trick: Trick, best: str | None) -> str:
        """The best card is marked with a word, or where room is short in bold."""
        told = []
        for seat, card in zip(trick.seats, trick.cards, strict=True):
            play = f"{without_robot(self.names[seat])} {card_name(card, self.spoken)}"
            told.append(play if seat != trick.winner else f"{play} ({best})" if best else f"**{play}**")
        return ", ".join(told)


def _auction_bids(view: View) -> dict[int, Bid]:
    """Each seat's highest, leaving out second bids."""
    auction = takewhile(lambda turn: isinstance(turn.move, Bid) or turn.move is Call.PASS, view.turns)
    return {seat: move for seat, move in auction if isinstance(move, Bid)}
