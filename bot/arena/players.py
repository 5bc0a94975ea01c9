"""Who can sit in the arena: one of our computers, or a contest program at a URL."""

from typing import NamedTuple, Protocol
from urllib.parse import urlsplit

from bot.ai import Effort, choose
from bot.ai.cast import COMPUTERS, Computer
from bot.contest import client
from bot.contest.clock import choose_in_time
from bot.engine import Malformed, Match, Move, Rules, View
from bot.engine.cards import quoted
from bot.engine.match import ONE_DEAL


class Contestant(Protocol):
    """Anything that answers a view. It must pickle, to reach the other cores."""

    def moves(self, view: View, seed: int, remaining_ms: float | None) -> list[Move]:
        """Its move, or the reveal and the card that follows. `remaining_ms` is None in a match with no clock."""


Side = tuple[Contestant, Contestant]


class OwnPlayer(NamedTuple):
    """One of our levels or characters."""

    level: Computer
    effort: Effort

    def moves(self, view: View, seed: int, remaining_ms: float | None) -> list[Move]:
        if remaining_ms is None:
            return [choose(view, self.level, match=_match_for(view.rules), effort=self.effort, seed=seed)]
        return [choose_in_time(view, self.level, remaining_ms, self.effort, seed)]


class Program(NamedTuple):
    """A contest program."""

    url: str

    def moves(self, view: View, seed: int, remaining_ms: float | None) -> list[Move]:
        assert remaining_ms is not None, "a program plays on the clock"
        return client.ask(self.url, view, remaining_ms)


def parse_side(text: str, effort: Effort) -> Side:
    """Read `expert` or a URL, for both seats of a side, or two of them joined as in `expert+normal`."""
    players = [_parse_player(name.strip(), effort) for name in text.split("+")]
    if len(players) > 2:
        raise Malformed(f"{quoted(text)} names {len(players)} players, and a side has two")
    return players[0], players[-1]


def _match_for(rules: Rules) -> Match:
    """A deal is played to win it, unless a win can be large or small. Then it is played as the first of a match."""
    return Match(ONE_DEAL) if rules.stakes == "flat" and rules.routs == "off" else Match()


def _parse_player(name: str, effort: Effort) -> Contestant:
    if name.lower() in COMPUTERS:
        return OwnPlayer(COMPUTERS[name.lower()], effort)
    if not _is_url(name):
        raise Malformed(
            f"{quoted(name)} is neither a computer ({', '.join(COMPUTERS)}) nor a URL such as http://127.0.0.1:8001"
        )
    return Program(name.rstrip("/"))


def _is_url(text: str) -> bool:
    try:
        url = urlsplit(text)
        return url.scheme in ("http", "https") and bool(url.hostname) and url.port != 0
    except ValueError:
        return False
