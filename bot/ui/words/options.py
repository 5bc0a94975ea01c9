"""A table's options other than its rules."""

from bot.ai import Level
from bot.i18n import N_, _, ngettext

LEVELS = {
    Level.EASY: (N_("Easy computers"), N_("They play like beginners.")),
    Level.NORMAL: (N_("Normal computers"), N_("They have good habits.")),
    Level.EXPERT: (N_("Expert computers"), N_("They count the cards and look ahead.")),
}
PACES = {0.5: N_("Quick pace"), 1.0: N_("Normal pace"), 2.0: N_("Relaxed pace")}


def level_name(level: Level) -> str:
    return _(LEVELS[level][0])


def rated(is_rated: bool) -> str:
    return _("Rated") if is_rated else _("Unrated")


def points_shown(shown: bool) -> str:
    return _("Points are shown") if shown else _("Points are hidden")


def turn_clock(seconds: int) -> str:
    if seconds % 3600 == 0:
        count = seconds // 3600
        return ngettext("{count} hour a turn", "{count} hours a turn", count).format(count=count)
    if seconds % 60 == 0:
        count = seconds // 60
        return ngettext("{count} minute a turn", "{count} minutes a turn", count).format(count=count)
    return _("{count} seconds a turn").format(count=seconds)
