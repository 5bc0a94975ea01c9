"""A player's costliest moves in a match, each with a way into its deal's review."""

from collections.abc import Sequence

from bot.ai.weakness import Weakness
from bot.features.study.reviewer import Costly
from bot.i18n import _
from bot.ui import ids
from bot.ui.screen import Button, Screen, dotted, lines, row, screen, small
from bot.ui.screens import past_deal
from bot.ui.words.review import advice, comparison, habit_note, in_tenths, points_note, when


def searching() -> str:
    return "🔎 " + _("Looking through your deals. This can take half a minute.")


def costliest_screen(
    found: Sequence[Costly], only_last: int | None, spoken: bool, weakness: Weakness | None = None
) -> Screen:
    """`only_last` is how many deals were searched, if that was not all of them."""
    ranked = list(enumerate(found, 1))
    cut = _("Only your last {count} deals were searched.").format(count=only_last) if only_last else None
    caveat = _("The expert's estimates, on what you knew. A percentage is your side's chance of winning the deal.")
    return screen(
        lines("### " + _("My costliest moves"), None if found else _("No move was clearly a mistake.")),
        *(_told(place, each, spoken) for place, each in ranked),
        habit_note(weakness) if weakness else None,
        small(f"{caveat} {points_note()}" if found else None, cut),
        row(*(Button(_title(place, each), _link(each)) for place, each in ranked)),
    )


def _title(place: int, costly: Costly) -> str:
    return f"#{place} {past_deal.title(costly.deal)}"


def _link(costly: Costly) -> ids.MistakeId:
    return ids.MistakeId("open", *costly.deal.key, costly.mistake.number)


def _told(place: int, costly: Costly, spoken: bool) -> str:
    mistake = costly.mistake
    return lines(
        f"**{dotted([_title(place, costly), when(mistake)])}**",
        small(_("Cost: about {points} game points").format(points=in_tenths(mistake.cost))),
        comparison(mistake, spoken),
        advice(mistake, spoken),
    )
