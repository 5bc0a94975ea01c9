"""What a server or a conversation has chosen."""

from dataclasses import dataclass

from bot.engine import STANDARD, Rules

SHORTEST_CLOCK = 15
LONGEST_CLOCK = 3 * 24 * 60 * 60


@dataclass(frozen=True, slots=True)
class ServerConfig:
    """What `/29 config` sets."""

    rules: Rules = STANDARD
    clock: int = 90  # seconds
    pace: float = 1.0  # times the host's PACE_SECONDS
    channels: tuple[int, ...] = ()  # where tables may open; empty for anywhere
    show_points: bool = True
    language: str | None = None  # None follows the server's Discord language
    time_zone: str = "UTC"  # of the times that organisers type
    champion_role: int | None = None
    call_role: int | None = None  # pinged by a lobby's Call players
    shortest_clock: int = SHORTEST_CLOCK  # that a table may choose
    longest_clock: int = LONGEST_CLOCK
    reactions: bool = True

    def nearest_clock(self, seconds: int) -> int:
        return min(max(seconds, self.shortest_clock), self.longest_clock)
