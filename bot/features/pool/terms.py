"""The fixed terms of a match from the pool, and how long the pool waits. `benchmarks/pool.py` weighs the waits."""

from bot.engine import PRESETS, STANDARD
from bot.features.pool.matching import Seating
from bot.tables.spec import Options

DEALS = 4
CLOCK_SECONDS = 30

PLACE_SECONDS = 15 * 60  # from a player's last tap until their place lapses
OFFER_SECONDS = 60  # until computers are offered
MOMENT_SECONDS = 20  # whoever tapped longer ago confirms before cards are dealt
CONFIRM_SECONDS = 30

ANY = "any"  # in place of a preset


def options_for(seating: Seating) -> Options:
    """It is rated when each side has a person."""
    rated = any(seating.seats[::2]) and any(seating.seats[1::2])
    return Options(PRESETS.get(seating.preset or ANY, STANDARD), rated=rated, clock=CLOCK_SECONDS, deals=DEALS)
