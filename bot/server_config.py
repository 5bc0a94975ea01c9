"""What a server or a conversation has chosen."""

from dataclasses import dataclass
from zoneinfo import ZoneInfo

from bot.engine import STANDARD, Rules

SHORTEST_CLOCK = 15
LONGEST_CLOCK = 3 * 24 * 60 * 60


@dataclass(frozen=True, slots=True)
class ServerConfig:
    """What `/29config` sets."""

    rules: Rules = STANDARD
    clock: int = 90  # seconds
    pace: float = 1.0  # times the host's PACE_SECONDS
    channels: tuple[int, ...] = ()  # where tables may open; empty for anywhere
    show_points: bool = True
    language: str | None = None  # None follows the server's Discord language
    time_zone: str | None = None  # None until it has been asked for
    champion_role: int | None = None
    strangers: bool = False  # Play now may seat its members with people from elsewhere
    shortest_clock: int = SHORTEST_CLOCK  # that a table may choose
    longest_clock: int = LONGEST_CLOCK
    reactions: bool = True

    @property
    def zone(self) -> ZoneInfo:
        """That days, weeks and seasons follow."""
        return ZoneInfo(self.time_zone or "UTC")

    def nearest_clock(self, seconds: int) -> int:
        return min(max(seconds, self.shortest_clock), self.longest_clock)
