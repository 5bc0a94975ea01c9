"""The public lobby."""

from discord import ButtonStyle

from bot.engine.seats import seats_of_side
from bot.i18n import _
from bot.tables.spec import Options
from bot.tables.view import TableView
from bot.ui.screen import Screen, dotted, lines, row, screen, small
from bot.ui.screens.buttons import start, table_button
from bot.ui.words import house_rules, names, options
from bot.ui.words.deal import match_length


def lobby(table: TableView, warning: str | None = None) -> Screen:
    host = table.host
    assert host is not None
    return screen(
        lines(
            "### " + _("Twenty-Nine"),
            *(_side(table, side) for side in (0, 1)),
            _("{host} starts the game when ready. Computers take the free seats.").format(host=names.escaped(host)),
        ),
        lines(summary(table.options), warning, small(seal(table))),
        row(
            start(table),
            table_button(table, _("Join"), "join", ButtonStyle.primary),
            table_button(table, _("Options"), "options"),
        ),
        row(
            table_button(table, _("Sit {side}").format(side=names.SIDE_MARKS[0]), "north-south"),
            table_button(table, _("Sit {side}").format(side=names.SIDE_MARKS[1]), "east-west"),
            table_button(table, _("Leave"), "leave"),
        ),
    )


def summary(chosen: Options) -> str:
    """The game on offer, with every way in which it differs from the standard one."""
    facts = [
        f"**{house_rules.name_of(chosen.rules)}**",
        match_length(chosen.goal),
        options.level_name(chosen.level),
        options.rated(chosen.rated),
        options.turn_clock(chosen.clock),
        None if chosen.show_points else options.points_shown(False),
    ]
    return lines(dotted(facts), small(*(f"• {line}" for line in house_rules.differences(chosen.rules))))


def seal(table: TableView) -> str:
    """The commitment to the next deal's seed, and the words that have been mixed into it."""
    text = _("Next deal's seal: {commitment}").format(commitment=table.seal)
    words = " ".join(table.cuts)
    return dotted([f"🔒 {text}", _("cut: {words}").format(words=words) if words else None])


def _side(table: TableView, side: int) -> str:
    people = (table.people[seat] for seat in seats_of_side(side))
    seated = " & ".join(f"**{names.escaped(person)}**" if person else _("free seat") for person in people)
    return f"{names.SIDE_MARKS[side]} {seated}"
