"""Choosing a server's time zone."""

from bot.features.settings.zones import COMMON
from bot.i18n import _
from bot.ui.ids import ControlId
from bot.ui.screen import Option, Part, Select, small
from bot.ui.words import times


def zone_question(menu_id: ControlId, now: float, chosen: str | None = None) -> list[Part]:
    listed = COMMON if chosen in (None, *COMMON) else (str(chosen), *COMMON[:-1])
    options = tuple(Option(times.zone_name(each, now), each, chosen=each == chosen) for each in listed)
    return [
        Select(menu_id, _("Choose the time zone"), options),
        small(_("Days, weeks and seasons follow it. For any other zone, type `/29config timezone:`.")),
    ]
