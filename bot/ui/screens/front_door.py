"""The panel from which every kind of game is one tap away."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.features.play.moves import OwnTable
from bot.features.pool.use_cases import Looking
from bot.i18n import _
from bot.ui.ids import PanelAction, PanelId, PoolId, PracticeId
from bot.ui.screen import Button, Part, Screen, lines, row, screen, small
from bot.ui.screens import buttons
from bot.ui.screens.own_tables import entries
from bot.ui.screens.pool import who_is_looking

_GAMES_OFFERED = 2


def public_panel(*, welcome: bool = False) -> Screen:
    """For everyone in a channel. It is never redrawn, so it holds nothing that changes."""
    hello = _("Thank you for adding me! `/29 play` shows this panel anywhere.") if welcome else None
    return screen(lines(_heading(), small(hello)), *_ways_to_play(), row(_go(_("My games"), "games")))


def own_panel(games: Sequence[OwnTable], looking: Looking, *, has_events: bool, may_post: bool) -> Screen:
    """For one member, whose open games come first."""
    return screen(
        "**" + _("Your games") + "**" if games else None,
        *entries(games, _GAMES_OFFERED),
        _heading(),
        *who_is_looking(looking),
        *_ways_to_play(),
        row(
            Button(_("Practice options"), PracticeId("options")),
            _go(_("My games"), "games") if len(games) > _GAMES_OFFERED else None,
            _go(_("Game nights"), "events") if has_events else None,
        ),
        row(_go(_("Post this panel here"), "post")) if may_post else None,
    )


def _heading() -> str:
    return lines("### 🃏 " + _("Twenty-Nine"), _("Practice deals you in at once, against computers."))


def _ways_to_play() -> list[Part | None]:
    return [
        row(buttons.play_now(), buttons.practice()),
        row(_go(_("Play with friends"), "friends"), Button(_("Play now as a pair"), PoolId("pair"))),
        row(_go(_("Daily"), "daily"), _go(_("Learn"), "learn"), _go(_("Leaderboard"), "leaderboard")),
    ]


def _go(label: str, action: PanelAction, style: ButtonStyle = ButtonStyle.secondary) -> Button:
    return Button(label, PanelId(action), style)
