"""What a server has turned on, and when each thing is next due. It keeps dates, so that none is done twice."""

from datetime import date, datetime, time
from typing import NamedTuple
from zoneinfo import ZoneInfo

MORNING = time(9)
SEASON_MONTHS = (1, 3)


class Routine(NamedTuple):
    """One server's. Days are dates' ordinals."""

    guild_id: int
    channel_id: int  # where it posts
    language: str  # unless the server has chosen one
    morning_day: int | None = None  # the last that needs no post; None while mornings are off
    season_months: int | None = None  # None while seasons are begun by hand
    season_day: int = 0  # on which the season last turned, or that was turned on
    podium_owed: int | None = None  # the number of a season whose end is still to be posted

    @property
    def is_on(self) -> bool:
        return self.morning_day is not None or self.season_months is not None

    def morning_at(self, zone: ZoneInfo) -> float | None:
        if self.morning_day is None:
            return None
        return datetime.combine(date.fromordinal(self.morning_day + 1), MORNING, zone).timestamp()

    def season_ends_at(self, zone: ZoneInfo) -> float | None:
        """As the next month or quarter begins."""
        if self.season_months is None:
            return None
        since, length = date.fromordinal(self.season_day), self.season_months
        years, month = divmod(((since.month - 1) // length + 1) * length, 12)
        return datetime(since.year + years, month + 1, 1, tzinfo=zone).timestamp()

    def with_mornings(self, on: bool, now: float, zone: ZoneInfo) -> "Routine":
        return self._replace(morning_day=(self.morning_day or last_morning(now, zone)) if on else None)

    def with_seasons(self, months: int | None, now: float, zone: ZoneInfo) -> "Routine":
        return self._replace(season_months=months, season_day=datetime.fromtimestamp(now, zone).toordinal())


def last_morning(now: float, zone: ZoneInfo) -> int:
    """The day whose morning came last."""
    local = datetime.fromtimestamp(now, zone)
    return local.toordinal() - (local.time() < MORNING)
