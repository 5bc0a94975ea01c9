"""What a match counted as, for its result and for history alike."""

from collections.abc import Sequence

from bot.i18n import N_, _
from bot.tables.outcome import Participant
from bot.ui.words import names

_TOLD = {  # by whether they won, and whether they left
    (False, True): N_("{names} left, which counts as a loss."),
    (None, True): N_("{names} left, at no cost."),
    (None, False): N_("It does not count for {names}."),
}


def exceptions(participants: Sequence[Participant]) -> list[str]:
    """A line for each group for whom it did not simply count as their side's result."""
    if all(each.won is None for each in participants):
        return [_("It counts for nobody.")]
    everyone = tuple(each.person for each in participants)
    groups = (
        (text, [names.escaped(each.person, everyone) for each in participants if (each.won, each.left) == case])
        for case, text in _TOLD.items()
    )
    return [_(text).format(names=", ".join(group)) for text, group in groups if group]


def at_risk() -> str:
    """The warning for a player who has missed turns."""
    return "⚠️ " + _("It counts as your loss if you are away at the end, or a computer made most of your moves.")
