"""A table's options other than its rules."""

from collections.abc import Iterable

from bot.ai.cast import Character, Duo, Level, Lineup, character_at
from bot.engine.match import ONE_DEAL
from bot.engine.seats import SEATS
from bot.i18n import N_, _, ngettext
from bot.tables.view import TableView

LEVELS = {
    Level.EASY: (N_("Easy computers"), N_("They play like beginners.")),
    Level.NORMAL: (N_("Normal computers"), N_("They have good habits.")),
    Level.EXPERT: (N_("Expert computers"), N_("They count the cards and look ahead.")),
}
DUOS = {
    Duo.BAGHA_KACHUA: N_("Beginners"),
    Duo.BHALU_TOTA: N_("Club players"),
    Duo.HATHI_LOMRI: N_("Strong players"),
}
CAST = {
    Character.BAGHA: N_("A tiger who bids high on anything."),
    Character.KACHUA: N_("A tortoise who never risks a thing."),
    Character.BHALU: N_("A bear who bids in twos and loves to double."),
    Character.TOTA: N_("A parrot who bids on a hunch and trusts the seventh card."),
    Character.HATHI: N_("An elephant who forgets no card and hates to be outbid."),
    Character.LOMRI: N_("A fox who jumps straight to her top bid."),
}
PACES = {0.5: N_("Quick pace"), 1.0: N_("Normal pace"), 2.0: N_("Relaxed pace")}


def level_name(lineup: Lineup) -> str:
    if isinstance(lineup, Duo):
        return "🤖 " + " & ".join(character.title() for character in _characters(lineup))
    return _(LEVELS[lineup][0])


def level_line(lineup: Lineup) -> str:
    """What to expect of these computers, short enough for a menu."""
    return _(DUOS[lineup] if isinstance(lineup, Duo) else LEVELS[lineup][1])


def introductions(lineup: Lineup, seats: Iterable[int] = SEATS) -> list[str]:
    """A line about each character that the lineup puts in these seats."""
    return [f"🤖 **{character.title()}** · {_(CAST[character])}" for character in _characters(lineup, seats)]


def _characters(lineup: Lineup, seats: Iterable[int] = SEATS) -> list[Character]:
    return [character for seat in seats if (character := character_at(lineup, seat))]


def match_length(goal: int, deals: int | None = None) -> str:
    if deals:
        return ngettext("{count} deal", "{count} deals", deals).format(count=deals)
    return _("One deal") if goal == ONE_DEAL else _("Match to ±{goal}").format(goal=goal)


def deal_of(table: TableView) -> str:
    """Where the match stands. A deal that is thrown in uses up none of a fixed number."""
    deal, fixed = _("Deal {number}").format(number=table.moment.deal), table.options.deals
    if not fixed:
        return f"{deal} · {match_length(table.options.goal)}"
    left = fixed - table.deals_scored
    to_go = ngettext("{count} to play", "{count} to play", left).format(count=left) if left > 0 else _("Tie-break")
    return f"{deal} · {to_go}"


def flag_text(table: TableView) -> str:
    """The same for the picture, which holds no words."""
    goal, fixed = table.options.goal, table.options.deals
    return f"{table.deals_scored + 1}/{fixed}" if fixed else "1/1" if goal == ONE_DEAL else f"±{goal}"


def every_card(played: bool) -> str:
    return _("Every card is played") if played else _("A decided deal stops early")


def rated(is_rated: bool) -> str:
    return _("Rated") if is_rated else _("Unrated")


def points_shown(shown: bool) -> str:
    return _("Points are shown") if shown else _("Points are hidden")


def reactions(on: bool) -> str:
    return _("Reactions are on") if on else _("Reactions are off")


def turn_clock(seconds: int) -> str:
    if seconds % 86400 == 0 and seconds > 86400:
        count = seconds // 86400
        return ngettext("{count} day a turn", "{count} days a turn", count).format(count=count)
    if seconds % 3600 == 0:
        count = seconds // 3600
        return ngettext("{count} hour a turn", "{count} hours a turn", count).format(count=count)
    if seconds % 60 == 0:
        count = seconds // 60
        return ngettext("{count} minute a turn", "{count} minutes a turn", count).format(count=count)
    return _("{count} seconds a turn").format(count=seconds)


def clock_limits(shortest: int, longest: int) -> str:
    text = _("Tables here may choose from {shortest} to {longest}.")
    return text.format(shortest=turn_clock(shortest), longest=turn_clock(longest))
