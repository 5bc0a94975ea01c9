"""Ratings and records, in few enough characters for a line on a phone."""

from bot.features.ratings.ratings import SETTLED_AFTER
from bot.i18n import _


def rating(points: int, provisional: bool) -> str:
    return str(points).replace("-", "−") + "?" * provisional


def provisional_note() -> str:
    return _("? marks a provisional rating: fewer than {count} rated matches.").format(count=SETTLED_AFTER)


def won_and_lost(wins: int, losses: int) -> str:
    return _("Won {wins}, lost {losses}").format(wins=wins, losses=losses)


def season_name(number: int) -> str:
    return _("Season {number}").format(number=number)
