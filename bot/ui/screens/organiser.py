"""An organiser's private panel: editing, removing an entrant, ruling on a table, and cancelling."""

from discord import ButtonStyle

from bot.features.events.event import Event, EventStage, Ruling
from bot.i18n import _
from bot.ui import ids
from bot.ui.screen import Button, Option, Picker, Screen, Select, lines, row, screen, small
from bot.ui.screens.event import event_button
from bot.ui.screens.standings import result
from bot.ui.words import events as words
from bot.ui.words.clipping import clipped
from bot.ui.words.names import SIDE_MARKS

_MOST_OPTIONS = 25
_RESULTS_BYTES = 2000  # shared by a round's tables


def panel(event: Event, round_number: int = 0, note: str | None = None) -> Screen:
    """With the tables of that round, or of the latest."""
    round_number = round_number or len(event.rounds)
    rounds = tuple(
        Option(
            _("Round {number} of {rounds}").format(number=n, rounds=event.plan.rounds), str(n), chosen=n == round_number
        )
        for n in range(1, len(event.rounds) + 1)
    )
    played = event.rounds[round_number - 1] if event.rounds else ()
    results = (clipped(result(event, table, markdown=False), _RESULTS_BYTES // len(played)) for table in played)
    tables = tuple(Option(_where(round_number, number), str(number), told) for number, told in enumerate(results, 1))
    cancelling = _("Skip or cancel…") if event.weekly else _("Cancel the event…")
    return screen(
        lines("### " + words.title(event), note),
        Select(ids.EventId("round", event.id), words.round_of(event), rounds) if len(rounds) > 1 else None,
        *(
            Select(
                ids.RulingId("table", event.id, round_number, first),
                _("Correct or void a table's result"),
                tables[first : first + _MOST_OPTIONS],
            )
            for first in range(0, len(tables), _MOST_OPTIONS)
        ),
        None if event.over else Picker(ids.EventId("remove", event.id), _("Remove an entrant"), "user"),
        row(
            event_button(event, _("Edit"), "edit") if event.stage is EventStage.ENTERING else None,
            None if event.over else event_button(event, cancelling, "cancel", ButtonStyle.danger),
        ),
    )


def ruling_question(event: Event, round_number: int, number: int) -> Screen:
    table = event.rounds[round_number - 1][number - 1]

    def choice(label: str, action: ids.RulingAction, style: ButtonStyle = ButtonStyle.secondary) -> Button:
        return Button(label, ids.RulingId(action, event.id, round_number, number), style)

    def won(side: int, action: ids.RulingAction) -> Button:
        return choice(_("{side} won").format(side=SIDE_MARKS[side]), action, ButtonStyle.primary)

    return screen(
        lines(
            "### " + _where(round_number, number),
            *(f"{SIDE_MARKS[side]} {words.team(event, table.seats[side::2])}" for side in (0, 1)),
            small(
                result(event, table) if table.settled else _("This table is still playing. A ruling ends it."),
                _("A void table scores nothing for either side."),
            ),
        ),
        row(won(0, Ruling.FIRST_SIDE.value), choice(_("Draw"), "draw"), won(1, Ruling.SECOND_SIDE.value)),
        row(
            choice(_("Void"), "void", ButtonStyle.danger),
            choice(_("As played"), "played") if table.ruling and table.report else None,
            event_button(event, _("Back"), "panel", number=round_number),
        ),
    )


def removal_question(event: Event, number: int) -> Screen:
    asked = _("Remove {name}? They leave the standings and cannot come back. I will tell them in this channel.")
    return screen(
        lines("### " + words.title(event), asked.format(name=words.team(event, [number]))),
        row(
            event_button(event, _("Remove them"), "eject", ButtonStyle.danger, number),
            event_button(event, _("Back"), "panel"),
        ),
    )


def cancel_question(event: Event) -> Screen:
    return screen(
        lines("### " + words.title(event), _("Cancel this event? Its tables end, and nobody earns league points.")),
        row(event_button(event, _("Skip this week only"), "skip", ButtonStyle.primary)) if event.weekly else None,
        row(
            event_button(
                event, _("Cancel every week") if event.weekly else _("Cancel it"), "confirm", ButtonStyle.danger
            ),
            event_button(event, _("Back"), "panel"),
        ),
    )


def _where(round_number: int, number: int) -> str:
    return _("Round {round}, table {table}").format(round=round_number, table=number)
