"""An event's one public message, and its standings for one reader."""

from collections.abc import Sequence
from datetime import datetime
from fractions import Fraction
from zoneinfo import ZoneInfo

from discord import ButtonStyle

from bot.features.events.event import EntryStatus, Event, EventStage, EventTable, Ruling
from bot.features.events.queries import ListedEvent
from bot.features.events.standings import StandingsLine, standings, winners
from bot.i18n import _
from bot.ui import ids
from bot.ui.pictures import Nameplate
from bot.ui.pictures.standings import TIE_BREAKS, StandingsRow, draw_standings
from bot.ui.screen import Button, Drawing, Option, Screen, Select, dotted, lines, row, screen, small
from bot.ui.screens.event import entry_buttons, entry_form, event_button
from bot.ui.words import events as words
from bot.ui.words import names
from bot.ui.words.clipping import clipped
from bot.ui.words.deal import signed

ROWS_A_PAGE = 16
EVENTS_LISTED = 15

_LISTED_NAME_BYTES = 48  # of an event in the menu of others
_TABLES_NAMED = 6  # more are listed by number alone
# A message holds 4000 characters. These are for the picture's stand-in, the tables, and a list of names.
_LONGEST_TEXT, _LONGEST_RESULTS, _LONGEST_NAMES = 1500, 1300, 400


def event_message(event: Event, warning: str | None = None) -> Screen:
    """It takes the entries, and then becomes the standings."""
    if event.stage is EventStage.ENTERING:
        return entry_form(event, warning)
    ranked = standings(event)
    more = event_button(event, _("Standings"), "standings") if event.rounds else None
    manage = event_button(event, _("Manage"), "manage") if event.stage is not EventStage.CANCELLED else None
    return screen(
        _heading(event, ranked),
        *_ranking(event, ranked, 0),
        lines(_results(event), _withdrawn(event), warning),
        row(_again(event)) if event.over else row(*entry_buttons(event)),
        row(more, manage),
    )


def standings_screen(
    event: Event, user_id: int, page: int, others: Sequence[ListedEvent], organiser: bool, zone: ZoneInfo
) -> Screen:
    """A page, the reader's own place and table, and a menu of the server's other events."""
    ranked, number = standings(event), event.number_of(user_id)
    last = max(0, len(ranked) - 1) // ROWS_A_PAGE
    page = min(page, last)
    own = next((f"👉 {_line(event, line)}" for line in ranked if number in line.members), None)
    playing = (table for table in event.rounds[-1] if not table.settled) if event.in_round else ()
    thread = next((table.thread for table in playing if number is not None and number in table.seats), None)
    options = tuple(
        Option(
            clipped(each.name, _LISTED_NAME_BYTES),
            str(each.id),
            f"{datetime.fromtimestamp(each.starts_at, zone):%Y-%m-%d}",
            each.id == event.id,
        )
        for each in others
    )
    return screen(
        _heading(event, ranked),
        *_ranking(event, ranked, page),
        lines(own, _("Your table is in {thread}.").format(thread=f"<#{thread}>") if thread else None),
        row(
            event_button(event, _("Previous"), "previous", number=page - 1) if page else None,
            event_button(event, _("Next"), "next", number=page + 1) if page < last else None,
        ),
        row(
            _again(event) if event.over else None,
            event_button(event, _("Manage"), "manage") if event.stage is not EventStage.CANCELLED else None,
            event_button(event, _("Export"), "export") if event.rounds else None,
        )
        if organiser
        else None,
        Select(ids.EventId("past", event.id), _("Other events"), options) if len(others) > 1 else None,
    )


def result(event: Event, table: EventTable, *, markdown: bool = True) -> str:
    """Who sat at a table and how it went, with the winners first. A duplicate result waits for its round's end."""
    first, second = (words.team(event, table.seats[side::2], markdown=markdown) for side in (0, 1))
    hidden = event.plan.duplicate and event.in_round and table in event.rounds[-1]
    if table.ruling:
        ahead = {Ruling.FIRST_SIDE: 1, Ruling.SECOND_SIDE: -1}.get(table.ruling, 0)
        note = _("Void") if table.ruling is Ruling.VOID else _("Corrected")
    elif table.report and not hidden:
        ahead = sum(table.report.nets)
        note = signed(abs(ahead))
    else:
        return f"{first} – {second}"
    return dotted([f"{second} › {first}" if ahead < 0 else f"{first} {'›' if ahead else '='} {second}", note])


def _again(event: Event) -> Button | None:
    return None if event.repeats else event_button(event, _("Run it again"), "again", ButtonStyle.success)


def _heading(event: Event, ranked: list[StandingsLine]) -> str:
    state: str | None
    if event.stage is EventStage.ENTERING:
        state = lines(words.starts(event), words.summary(event.plan), f"<#{event.place.channel_id}>")
    elif event.stage is EventStage.CANCELLED:
        state = _("This event was cancelled.")
    elif event.stage is EventStage.FINISHED:
        first = [words.team(event, line.credited) for line in ranked if line.place == 1 and line.credited]
        state = f"🏆 **{words.listed(first, _LONGEST_NAMES)}**" if winners(ranked) else None
    elif event.next_round_at:
        following = _("The next round starts {time}.").format(time=f"<t:{event.next_round_at:.0f}:R>")
        state = dotted([words.round_of(event), following])
    else:
        state = dotted([f"**{words.round_of(event)}**", _("Latecomers can join.") if event.takes_newcomers else None])
    return lines("### " + words.title(event), state)


def _ranking(event: Event, ranked: list[StandingsLine], page: int) -> list[Drawing | str]:
    shown = ranked[page * ROWS_A_PAGE : (page + 1) * ROWS_A_PAGE]
    if not shown or not any(any(line.tally) for line in ranked):
        return []
    alt = ". ".join([_("Standings"), *(_line(event, line, markdown=False) for line in shown)])
    text = [_line(event, line) for line in shown]
    while len(lines(*text)) > _LONGEST_TEXT:
        text.pop()
    net, met, cards = (f"**{letter}**" for letter in TIE_BREAKS)
    duplicate = _("On each deal, 1 point for each side that did worse with your cards, and ½ for a tie.")
    return [
        Drawing(draw_standings, (_rows(event, shown),), alt, text=lines(*text)),
        small(
            duplicate if event.plan.duplicate else _("A win is 1 point, and a draw ½."),
            _tie_breaks(event).format(net=net, met=met, cards=cards),
        ),
    ]


def _tie_breaks(event: Event) -> str:
    """The key to the columns. A picture holds no translated word, so it labels them with letters."""
    if event.plan.duplicate:
        return _(
            "Tie-breaks: {net} game points and {cards} card points above the average with your cards, "
            "{met} opponents' points."
        )
    return _("Tie-breaks: {net} net game points, {met} opponents' points, {cards} net card points.")


def _figures(line: StandingsLine) -> tuple[str, tuple[str, str, str]]:
    points, net, opponents, cards = line.tally
    return words.points(points), (words.margin(net), words.points(opponents), words.margin(Fraction(round(cards))))


def _line(event: Event, line: StandingsLine, *, markdown: bool = True) -> str:
    (points, tie_breaks), who = _figures(line), words.team(event, line.members, markdown=markdown)
    label = f"`{line.place}` {who} · **{points}**" if markdown else f"{line.place} {who} · {points}"
    return f"{label} ({', '.join(map(' '.join, zip(TIE_BREAKS, tie_breaks, strict=True)))})"


def _rows(event: Event, shown: list[StandingsLine]) -> tuple[StandingsRow, ...]:
    people = {number: event.people[number] for line in shown for number in line.members if number in event.people}
    plates = dict(zip(people, names.nameplates([*people.values()], [False] * len(people)), strict=True))
    return tuple(
        StandingsRow(
            line.place,
            tuple(plates.get(number, Nameplate("?")) for number in line.members),
            *_figures(line),
            withdrawn=all(event.entrants[number].status is not EntryStatus.IN for number in line.members),
        )
        for line in shown
    )


def _results(event: Event) -> str | None:
    """The present round's tables, or in the break the last one's."""
    if event.stage is not EventStage.PLAYING:
        return None
    tables = dict(enumerate(event.rounds[-1], 1))
    waiting = [str(number) for number, table in tables.items() if not table.called and not table.settled]
    unopened = _("Tables yet to open: {numbers}").format(numbers=", ".join(waiting)) if waiting else None

    def told(number: int, table: EventTable) -> str:
        link = f"https://discord.com/channels/{event.place.guild_id}/{table.thread}"
        label = f"[`{number}`]({link})" if table.thread and not event.plan.duplicate else f"`{number}`"
        return f"{'✅' if table.settled else '⏳'} {label} {result(event, table)}"

    if (
        len(tables) <= _TABLES_NAMED
        and len(named := lines(*(told(*each) for each in tables.items()))) <= _LONGEST_RESULTS
    ):
        return lines(named, small(unopened))
    playing = ", ".join(str(number) for number, table in tables.items() if table.called and not table.settled)
    return lines("⏳ " + _("Still playing: {numbers}").format(numbers=playing) if playing else None, unopened)


def _withdrawn(event: Event) -> str | None:
    if event.stage is not EventStage.PLAYING:
        return None
    seated = {number for tables in event.rounds for table in tables for number in table.seats}
    away = [
        words.team(event, [number])
        for number in sorted(event.people)
        if number in seated and event.entrants[number].status is EntryStatus.WITHDRAWN
    ]
    listed = words.listed(away, _LONGEST_NAMES)
    return small(_("Withdrawn until they tap Join: {names}").format(names=listed)) if away else None
