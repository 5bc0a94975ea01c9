"""The public lobby."""

from discord import ButtonStyle

from bot.engine.seats import seats_of_side
from bot.i18n import _, ngettext
from bot.tables.displays import Display
from bot.tables.pace import usual_minutes
from bot.tables.view import TableView
from bot.ui.screen import Button, Screen, dotted, lines, row, screen, small
from bot.ui.screens.buttons import menu, start, table_button
from bot.ui.words import house_rules, names, options

_GUESTS_NAMED = 8


def lobby(table: TableView, display: Display, warning: str | None = None) -> Screen:
    host = table.host
    assert host is not None
    no_pings = "🔕 " + _("I cannot ping anyone here. For a slow game, choose pings by DM under Menu, Settings.")
    free = [seat for seat, person in enumerate(table.people) if person is None]
    return screen(
        lines(
            "### " + house_rules.game_of(table.options.rules),
            *(_side_line(table, side) for side in (0, 1)),
            _terms_changed(table)
            or _("{host} starts the game when ready. Computers take the free seats.").format(
                host=names.escaped(host, table.people)
            ),
            small(*_who_may_sit(table)),
        ),
        lines(
            _summary(table),
            small(*options.introductions(table.options.level, free)),
            small(no_pings) if display.tokens_only else None,
            warning,
        ),
        row(join(table), *(_side_button(table, side) for side in (0, 1) if not table.kept)),
        row(
            start(table),
            table_button(table, _("Options"), "options"),
            table_button(table, _("Leave"), "leave"),
            menu(table),
        ),
    )


def join(table: TableView) -> Button:
    """It names no seat, so it stays true on a copy that is never redrawn."""
    label = _("Join") if None in table.people or table.yet_to_accept else _("Wait in line")
    return table_button(table, label, "join", ButtonStyle.primary)


def in_line(table: TableView) -> str | None:
    """The names of those who wait for the next match."""
    waiting = ", ".join(names.escaped(each, (*table.people, *table.line)) for each in table.line)
    return _("In line: {names}").format(names=waiting) if waiting else None


def headline(table: TableView) -> str:
    """The rules' name, and the match's length."""
    chosen, minutes = table.options, usual_minutes(table.options, 4 - table.people.count(None))
    about = ngettext("about {count} minute", "about {count} minutes", minutes).format(count=minutes)
    if chosen.is_slow:
        about = _("a slow game")
    return dotted([f"**{house_rules.name_of(chosen.rules)}**", options.match_length(chosen.goal, chosen.deals), about])


def _summary(table: TableView) -> str:
    """The game on offer, with every way in which it differs from the standard one."""
    chosen = table.options
    details = [
        options.level_name(chosen.level),
        options.rated(chosen.rated),
        options.turn_clock(chosen.clock),
        None if chosen.show_points else options.points_shown(False),
        options.every_card(True) if chosen.every_card else None,
    ]
    stakes = _("Once cards are dealt, leaving or staying away counts as a loss.") if chosen.rated else None
    differences = (f"• {line}" for line in house_rules.differences(chosen.rules))
    return lines(headline(table), small(dotted(details), *differences, stakes))


def _terms_changed(table: TableView) -> str | None:
    guests = " ".join(f"<@{each.id}>" for each in table.yet_to_accept)
    text = _("{names}: the options have changed. Tap Join to accept them.").format(names=guests)
    return f"⚠️ **{text}**" if guests else None


def _side_button(table: TableView, side: int) -> Button:
    """It stays when its side fills, for a tap may be on its way."""
    ours, theirs = ([each for seat in seats_of_side(s) if (each := table.people[seat])] for s in (side, 1 - side))
    text = (_("Play against {name}"), _("Partner {name}"), _("Full"))[len(ours)]
    label = f"{names.SIDE_MARKS[side]} {text.format(name=names.plain((ours or theirs)[0], table.people))}"
    return table_button(table, label, "east-west" if side else "north-south")


def _who_may_sit(table: TableView) -> list[str | None]:
    guests = " ".join(f"<@{each}>" for each in table.invited[:_GUESTS_NAMED])
    unnamed = len(table.invited[_GUESTS_NAMED:])
    takes_over = _("If the host stays quiet, a guest can start {when}.").format(
        when=f"<t:{table.host_until or 0:.0f}:R>"
    )
    return [
        dotted([_("By invitation"), guests, f"+{unnamed}" if unnamed else None])
        if table.options.invited_only
        else None,
        _("Kept seats open to all {when}.").format(when=f"<t:{table.kept_until:.0f}:R>") if table.kept else None,
        in_line(table),
        takes_over if table.host_until else None,
    ]


def _side_line(table: TableView, side: int) -> str:
    kept = {each.seat: each.person for each in table.kept}
    among = (*table.people, *kept.values())

    def seated(seat: int) -> str:
        if person := table.people[seat]:
            return f"**{names.escaped(person, among)}**"
        return _("kept for {name}").format(name=names.escaped(kept[seat], among)) if seat in kept else _("free seat")

    return f"{names.SIDE_MARKS[side]} {' & '.join(map(seated, seats_of_side(side)))}"
