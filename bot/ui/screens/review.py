"""The review of a deal: a summary with its chart, each trick with the hands open, and each move that mattered."""

from typing import NamedTuple

from discord import ButtonStyle

from bot.ai.review import Moment, Review
from bot.engine import Card, Deal, Move, play, view_of
from bot.engine.seats import SEATS
from bot.i18n import _
from bot.store.people import Preferences
from bot.study.past import PastDeal
from bot.ui.ids import UnknownButton, custom_id
from bot.ui.pictures import draw_chart, draw_open_trick
from bot.ui.screen import Button, Drawing, Option, Row, Screen, Select, dotted, lines, row, screen, small
from bot.ui.screens import past_deal
from bot.ui.words import names
from bot.ui.words.cards import card_names, in_order, move_name
from bot.ui.words.deal import Narrator

_MOST_MOMENTS = 6  # listed at once, the costliest
_LONGEST_OPTION = 100


class ReviewScreens(NamedTuple):
    """Tricks are numbered from 1, and a move by its place in the record."""

    deal: PastDeal
    review: Review
    preferences: Preferences

    def summary(self) -> Screen:
        say = past_deal.narrator(self.deal, self.preferences.spoken_cards)
        if self._moments:
            mattered = lines("**" + _("Moves that mattered") + "**", *map(self._judged, self._moments))
        else:
            mattered = _("No move cost much, judged on what each player could know.")
        caveat = _("Chances are the expert's estimates that the contract is made, on what each player could know.")
        return screen(
            lines(
                "### " + dotted([_("Review"), past_deal.title(self.deal)]),
                say.outcome(),
                small(say.bids(), dotted([say.contract(), say.trump()]), *say.hands()),
            ),
            self._chart(),
            lines(mattered, small(caveat)) if self.review.chances else None,
            self._jumps(),
            row(self._step(_("Step through the tricks"), "next", 1, ButtonStyle.primary)) if say.view.tricks else None,
        )

    def trick(self, number: int) -> Screen:
        """The position once that trick has been taken."""
        position = self.deal.record.replay(0)
        for move in self.deal.record.moves:
            position = play(position, move)
            if len(position.tricks) == number:
                break
        if not 0 < number == len(position.tricks):
            raise UnknownButton
        say = self._narrator(position)
        moments = [each for each in self._moments if each.trick == number - 1]
        last = position.over
        told = lines(
            say.last_trick(),
            self._chance(len(position.turns)),
            *map(self._judged, moments),
            f"**{say.outcome()}**" if last else None,
        )
        marked = next((each.played for each in moments if isinstance(each.played, Card)), None)
        return self._position(position, number, told, self._steps(number - 1, None if last else number + 1), marked)

    def moment(self, index: int) -> Screen:
        """The position that the player faced."""
        moment = next((each for each in self.review.moments if each.index == index), None)
        if moment is None:  # a button from before an upgrade
            return self.summary()
        position, number = self.deal.record.replay(index), moment.trick + 1
        told = lines(self._narrator(position).trick(), self._judged(moment))
        return self._position(position, number, told, self._steps(number - 1, number), moment.played, moment.better)

    @property
    def _moments(self) -> list[Moment]:
        return sorted(sorted(self.review.moments, key=lambda each: -abs(each.before - each.after))[:_MOST_MOMENTS])

    def _narrator(self, position: Deal, *, markdown: bool = True) -> Narrator:
        view = view_of(position, None)._replace(knows_trump=True, trump=position.trump, trump_card=position.trump_card)
        return Narrator(view, names.at_table(self.deal.people, markdown=markdown), self.preferences.spoken_cards)

    def _position(
        self, position: Deal, number: int, told: str, steps: Row | None, mark: Move | None, better: Move | None = None
    ) -> Screen:
        say, voice = self._narrator(position), self._narrator(position, markdown=False)._replace(spoken=True)
        rings = [(name, move) for name, move in (("mark", mark), ("better", better)) if isinstance(move, Card)]
        picture = Drawing(
            draw_open_trick,
            (position, names.nameplates(self.deal.people)),
            ". ".join(filter(None, [voice.trick() or voice.last_trick(), *_cards_left(position, voice)])),
            (*rings, ("four_colour", self.preferences.four_colour)),
        )
        heading = dotted([past_deal.title(self.deal), _("Trick {number}").format(number=number)])
        details = small(dotted([say.contract(), say.trump()]), *_cards_left(position, say))
        # The text varies in length, so it comes last and Next stays under the thumb.
        return screen(f"**{heading}**", picture, steps, lines(told, details), self._jumps())

    def _steps(self, back: int, forward: int | None) -> Row | None:
        return row(
            self._step(_("Previous"), "previous", back),
            self._step(_("Next"), "next", forward or 0, ButtonStyle.primary)._replace(disabled=forward is None),
            self._step(_("Summary"), "summary", 0),
        )

    def _step(self, label: str, action: str, trick: int, style: ButtonStyle = ButtonStyle.secondary) -> Button:
        return Button(label, custom_id("step", action, *self.deal.key, trick), style)

    def _jumps(self) -> Select | None:
        seated, spoken = names.at_table(self.deal.people, markdown=False), self.preferences.spoken_cards
        choices = tuple(
            Option(
                f"{seated[each.seat]}: {move_name(each.played, spoken)}"[:_LONGEST_OPTION],
                str(each.index),
                dotted([_("Trick {number}").format(number=each.trick + 1), f"{each.before:.0%} → {each.after:.0%}"]),
            )
            for each in self._moments
        )
        menu_id = custom_id("review", "jump", *self.deal.key)
        return Select(menu_id, _("Go to a move that mattered"), choices) if choices else None

    def _judged(self, moment: Moment) -> str:
        spoken = self.preferences.spoken_cards
        text = _(
            "Trick {number}: {name} chose {played}, but {better} was better. "
            "The contract's chance went from {before} to {after}."
        )
        return "❗ " + text.format(
            number=moment.trick + 1,
            name=names.at_table(self.deal.people)[moment.seat],
            played=f"**{move_name(moment.played, spoken)}**",
            better=f"**{move_name(moment.better, spoken)}**",
            before=f"{moment.before:.0%}",
            after=f"{moment.after:.0%}",
        )

    def _chance(self, moves: int) -> str | None:
        made = [each.made for each in self.review.chances if each.moves <= moves]
        return _("The contract's chance: {chance}").format(chance=f"{made[-1]:.0%}") if made else None

    def _chart(self) -> Drawing | None:
        chances = self.review.chances
        if not chances:
            return None
        marks = tuple(sum(each.moves <= moment.index for each in chances) for moment in self._moments)
        by_trick = ", ".join(f"{made:.0%}" for made in {each.trick: each.made for each in chances}.values())
        alt = _("A chart of the contract's chance, trick by trick: {chances}").format(chances=by_trick)
        return Drawing(draw_chart, (tuple(each.made for each in chances),), alt, (("percent", True), ("marks", marks)))


def _cards_left(position: Deal, say: Narrator) -> list[str]:
    held = ((seat, in_order(position.hands[seat])) for seat in SEATS)
    return [f"{say.player(seat)}: {card_names(hand, say.spoken)}" for seat, hand in held if hand]
