"""How long a table waits for things."""

from dataclasses import replace

from bot.tables.table import Table
from bot.tables.values import Sleep, Stage

LOBBY_SECONDS = 15 * 60
IDLE_SECONDS = 10 * 60  # until a match with no clock frees its channel, which a tap's token can still be used to say
PAUSE_SECONDS = 24 * 60 * 60
OUT_OF_SIGHT_SECONDS = 24 * 60 * 60  # for a turn, while its player may have lost the way to the table
LAST_CALL_SECONDS = 24 * 60 * 60  # before a table that is asleep closes
SLEEP_SECONDS = 14 * 24 * 60 * 60
WAKING_SECONDS = 300  # well within the life of the token that woke the table, so that this time the clock can run out
EXTRA_SECONDS = 30  # the least that is given back after a fault, for players to notice that it is over
MISSES_BEFORE_AWAY = 2


def allowance(table: Table) -> float | None:
    """The seconds allowed for what the table is waiting for; None if it is not waiting for a person."""
    if table.stage is Stage.LOBBY:
        return max(LOBBY_SECONDS, table.options.clock)
    if table.stage is Stage.PAUSED:
        return SLEEP_SECONDS if table.is_untimed else max(PAUSE_SECONDS, table.options.clock)
    if not any(table.seats[seat].present for seat in table.on_turn):
        return None
    if table.is_untimed:
        return IDLE_SECONDS
    seconds = max(table.options.clock, OUT_OF_SIGHT_SECONDS * table.out_of_sight)
    # Nearly everyone declines a double, a second bid or a single hand, so silence soon counts as a pass.
    return max(10, seconds // 8) if table.asked else seconds


def seconds_used(table: Table, now: float) -> float:
    """Of the present allowance. It is negative while time that was given back lasts."""
    return now - (table.deadline or now) + (allowance(table) or 0)


def restarted(table: Table, now: float) -> Table:
    """With the whole allowance for what it now waits for."""
    seconds = allowance(table)
    return replace(table, deadline=None if seconds is None else now + seconds, reminded=False, asleep=None)


def put_to_sleep(table: Table, now: float, sleep: Sleep) -> Table:
    """Stop the clock while no message can be edited. The next tap wakes it."""
    return replace(table, asleep=sleep, deadline=now + SLEEP_SECONDS, reminded=False)


def set_aside(table: Table, now: float) -> Table:
    """An idle match with no clock waits in private, so nobody can join it."""
    return put_to_sleep(replace(table, asking=(), joining=(), line=()), now, Sleep.IDLE)


def waits_for_ever(table: Table) -> bool:
    """Closing a rated match that one person began alone would settle it unplayed. Leavers' results cannot wait so."""
    return table.is_untimed and table.options.rated and not table.walked_out


def woken(table: Table, now: float) -> Table:
    """A turn that nobody could see starts afresh. One that has had its time gets a last chance."""
    if table.asleep is Sleep.SEEN:
        return replace(table, asleep=None, reminded=True, deadline=now + min(allowance(table) or 0, WAKING_SECONDS))
    return restarted(table, now) if table.asleep else table


def extended(table: Table, now: float, lost: float = 0) -> Table:
    """More time for people whom a fault has kept from acting."""
    if table.deadline is None:
        return table
    return replace(table, deadline=max(table.deadline, now + max(lost, EXTRA_SECONDS)))


def shifted(table: Table, _now: float, seconds: float) -> Table:
    """The same time left, by a wall clock that has jumped."""
    return table if table.deadline is None else replace(table, deadline=table.deadline + seconds)


def reminder_time(table: Table) -> float | None:
    """When to ping the player on turn, unless that is done or nobody is to be pinged."""
    seconds = allowance(table)
    if table.reminded or table.deadline is None or seconds is None:
        return None
    if table.is_untimed and not (table.asleep and table.walked_out):
        return None
    if table.asleep:
        return table.deadline - LAST_CALL_SECONDS
    if table.asked and not table.is_slow:  # it is over in seconds
        return None
    # Half way, but in a slow game soon enough to be of use.
    return table.deadline - seconds + min(seconds / 2, 300)
