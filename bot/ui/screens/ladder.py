"""Practice's ladder: who has been beaten, and who is next."""

from discord import ButtonStyle

from bot.ai.cast import LINEUPS, Lineup
from bot.features.play.ladder import GOAL, Ladder
from bot.i18n import _
from bot.ui import ids
from bot.ui.screen import Button, Screen, dotted, lines, row, screen, small
from bot.ui.words import options


def ladder_button(*, at_table: bool) -> Button:
    return Button(_("Ladder"), ids.PracticeId("ladder", int(at_table)))


def ladder_screen(ladder: Ladder, *, replaces: bool) -> Screen:
    """`replaces` is whether the reader has an unrated match in progress."""
    rungs = lines("### 🪜 " + _("Ladder"), *(_rung(ladder, lineup) for lineup in reversed(LINEUPS.values())))
    if ladder.next is None:
        return screen(rungs, "### 🏆 " + _("Top of the ladder: you have beaten every computer!"))
    return screen(
        rungs,
        lines(
            *options.introductions(ladder.next),
            _("Win a short match to meet the next opponents."),
            small(
                dotted([options.match_length(GOAL), options.rated(False)]),
                _("A new match takes the place of your unrated one.") if replaces else None,
            ),
        ),
        row(Button(_("Start"), ids.PracticeId("climb"), ButtonStyle.success)),
    )


def _rung(ladder: Ladder, lineup: Lineup) -> str:
    name = options.level_name(lineup).removeprefix("🤖 ")
    if lineup is ladder.next:
        return f"👉 **{name}**"
    return f"{'✅' if lineup in ladder.beaten else '🔒'} {name}"
