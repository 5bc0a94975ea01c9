"""The review of a deal: a summary with its chart, each trick with the hands open, and single moves."""

from typing import NamedTuple

from discord import ButtonStyle

from bot.ai.call_odds import CallOdds, calls_in
from bot.ai.mistakes import CALLS, Mistake, Study
from bot.engine import Card, Deal, Move, Phase, Trump, play
from bot.features.history.past import PastDeal
from bot.i18n import _
from bot.people import Preferences
from bot.ui import ids
from bot.ui.pictures import draw_chart, draw_open_trick
from bot.ui.screen import Button, Drawing, Option, Row, Screen, Select, dotted, lines, row, screen, small
from bot.ui.screens import past_deal
from bot.ui.words import names
from bot.ui.words.cards import move_name
from bot.ui.words.review import (
    advice,
    cards_left,
    figures,
    judgement,
    odds_note,
    onlooker,
    points_note,
    stage_name,
    trick_name,
    when,
)

_MOST_CALLS = 19  # a menu holds 25, and six may be mistakes


class ReviewScreens(NamedTuple):
    """Tricks are numbered from 1, and a move by its place in the record."""

    deal: PastDeal
    review: Study
    preferences: Preferences
    reader: int = 0  # whose own calls are offered beside the moves that mattered

    def summary(self) -> Screen:
        say = past_deal.narrator(self.deal, self.preferences.spoken_cards)
        if self.review.mistakes:
            mattered = lines("**" + _("Moves that mattered") + "**", *map(self._judged, self.review.mistakes))
        else:
            mattered = _("No move was clearly a mistake.")
        notes = [
            _("The expert's estimates."),
            _("The chart is the contract's chance, averaged over the players.") if self.review.chances else None,
            _("A move shows its own side's chance of the deal, on what its player knew.")
            if not all(each.in_points for each in self.review.mistakes)
            else None,
            points_note() if any(each.in_points for each in self.review.mistakes) else None,
        ]
        return screen(
            lines(
                "### " + dotted([_("Review"), past_deal.title(self.deal)]),
                say.outcome(),
                small(dotted([say.bids(), say.doubles()]), dotted([say.contract(), say.trump()])),
            ),
            self._chart(),
            lines(mattered, small(" ".join(filter(None, notes)))),
            self._jumps(),
            row(self._step(_("Step through the tricks"), "next", 1, ButtonStyle.primary)) if say.view.tricks else None,
        )

    def trick(self, number: int) -> Screen:
        """The position once that trick has been taken."""
        position = self._after_trick(number)
        say = onlooker(position, self._names, self.preferences.spoken_cards)
        moments = [each for each in self._in_play if each.trick == number - 1]
        chance = next(each.made for each in self.review.chances if each.trick == number - 1)
        average = _("The contract's chance, averaged over the players: {chance}").format(chance=f"{chance:.0%}")
        told = lines(
            say.last_trick(),
            say.news(),
            lines(*map(self._judged, moments)) or average,  # side by side, they would seem to disagree
            f"**{say.outcome()}**" if position.over else None,
        )
        marked = next((each.played for each in moments if isinstance(each.played, Card)), None)
        steps = self._steps(number - 1, None if position.over else number + 1)
        return self._position(position, trick_name(number), told, steps, marked)

    def moment(self, index: int, odds: CallOdds | None = None) -> Screen:
        """The position that the player faced, for a move that mattered or a call of the reader's."""
        moment = next((each for each in self.review.mistakes if each.number == index), None)
        if moment is None and index not in self._own_calls:  # a menu from before an upgrade
            return self.summary()
        position, played = self.deal.record.replay(index), self.deal.record.moves[index]
        spoken = self.preferences.spoken_cards
        say = onlooker(position, self._names, spoken)
        sound = "✅ " + _("{move} was not clearly a mistake.").format(move=f"**{move_name(played, spoken)}**")
        told = lines(
            say.trick() if position.phase is Phase.TRICKS else dotted([say.bids(), say.doubles()]),
            lines(self._judged(moment), advice(moment, spoken)) if moment else sound,
            odds_note(odds, spoken) if odds else None,
        )
        trick = len(position.tricks)
        steps = self._steps(trick, trick + 1 if self.review.chances else None)
        name = when(moment) if moment else stage_name(position.phase)
        return self._position(position, name, told, steps, played, moment.better if moment else None)

    @property
    def _own_calls(self) -> list[int]:
        own = self.deal.moves_of(self.reader)
        return [number for number in calls_in(self.deal.record) if number in own]

    @property
    def _names(self) -> tuple[str, ...]:
        return names.at_table(self.deal.people, self.deal.lineup)

    @property
    def _in_play(self) -> list[Mistake]:
        """Those that belong to a trick, as the choice of trump does to the first."""
        return [each for each in self.review.mistakes if each.phase not in CALLS]

    def _judged(self, moment: Mistake) -> str:
        return judgement(moment, self._names, self.preferences.spoken_cards)

    def _after_trick(self, number: int) -> Deal:
        position = self.deal.record.replay(0)
        for move in self.deal.record.moves:
            position = play(position, move)
            if len(position.tricks) == number:
                return position
        raise ids.UnknownButton

    def _position(
        self, position: Deal, name: str, told: str, steps: Row | None, mark: Move | None, better: Move | None = None
    ) -> Screen:
        say = onlooker(position, self._names, self.preferences.spoken_cards)
        voice = onlooker(position, names.at_table(self.deal.people, self.deal.lineup, markdown=False), spoken=True)
        picture = Drawing(
            draw_open_trick,
            (position, names.nameplates(self.deal.people, lineup=self.deal.lineup)),
            ". ".join(filter(None, [voice.trick() or voice.last_trick(), *cards_left(position, voice)])),
            (("mark", _card_of(mark)), ("better", _card_of(better)), ("four_colour", self.preferences.four_colour)),
        )
        details = small(dotted([say.contract(), say.trump()]), *cards_left(position, say))
        heading = dotted([past_deal.title(self.deal), name])
        return screen(f"**{heading}**", picture, lines(told, details), self._jumps(), steps)

    def _steps(self, back: int, forward: int | None) -> Row | None:
        return row(
            self._step(_("Previous"), "previous", back),
            self._step(_("Next"), "next", forward or 0, ButtonStyle.primary)._replace(disabled=forward is None),
            self._step(_("Summary"), "summary", 0),
        )

    def _step(
        self, label: str, action: ids.StepAction, trick: int, style: ButtonStyle = ButtonStyle.secondary
    ) -> Button:
        return Button(label, ids.StepId(action, *self.deal.key, trick), style)

    def _jumps(self) -> Select | None:
        seated, spoken = (
            names.at_table(self.deal.people, self.deal.lineup, markdown=False),
            self.preferences.spoken_cards,
        )
        record, options = self.deal.record, {}
        for number in self._own_calls[-_MOST_CALLS:]:
            label = dotted([stage_name(record.replay(number).phase), move_name(record.moves[number], spoken)])
            options[number] = Option(label, str(number))
        for each in self.review.mistakes:
            label = f"❗ {seated[each.seat]}: {move_name(each.played, spoken)}"
            options[each.number] = Option(label, str(each.number), dotted([when(each), " → ".join(figures(each))]))
        choices = tuple(options[number] for number in sorted(options))
        return Select(ids.ReviewId("jump", *self.deal.key), _("Look at a move"), choices) if choices else None

    def _chart(self) -> Drawing | None:
        chances = tuple(each.made for each in self.review.chances)
        told = ", ".join(f"{chance:.0%}" for chance in chances)
        alt = _("A chart of the contract's chance, trick by trick: {chances}").format(chances=told)
        marks = tuple(each.trick for each in self._in_play)
        return Drawing(draw_chart, (chances,), alt, (("percent", True), ("marks", marks))) if chances else None


def _card_of(move: Move | None) -> Card | None:
    card = move.card if isinstance(move, Trump) else move
    return card if isinstance(card, Card) else None
