"""The few numbers that give a computer's calls a character."""

from typing import NamedTuple


class Style(NamedTuple):
    """Departures from sound calling, in card points. None makes a player quicker to outbid its partner."""

    daring: float = 0  # added to what its cards seem worth in the auction
    hunch: float = 0  # the most that it adds to that, or takes from it, for no reason
    jump: int = 0  # the most that it bids above the lowest bid on offer, if its cards seem worth that
    raising: float = 0  # added to its case for a double, a redouble or a set
    seventh_card: float = 0  # it takes the seventh card if its best suit is worth less than this


SOUND = Style()
