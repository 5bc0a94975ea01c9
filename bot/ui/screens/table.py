"""The public table while a match is on, and the ping for a player who keeps it waiting."""

from bot.engine import Phase
from bot.i18n import _
from bot.tables import ending, presence
from bot.tables.table import Stage, Table
from bot.ui.pictures import Scene
from bot.ui.screen import Drawing, Screen, dotted, lines, row, screen, small
from bot.ui.screens import buttons
from bot.ui.screens.lobby import seal
from bot.ui.screens.scene import drawing_of
from bot.ui.words import names, options, prompts
from bot.ui.words.deal import Narrator, match_length, match_score


def table_screen(table: Table, warning: str | None = None) -> Screen:
    view, seated = table.view(None), names.at_table(table.people)
    say = Narrator(view, seated, show_points=table.options.show_points)
    over = view.to_move is None
    heading = [
        _("Deal {number}").format(number=table.deal_number),
        match_length(table.options.goal),
        None if table.options.rated else options.rated(False),
        say.dealer(),
    ]
    details = small(
        seal(table),
        dotted(heading),
        match_score(seated, table.match),
        say.bids() if view.phase is not Phase.TRICKS or not view.tricks else None,
        dotted([say.contract(), say.trump(), say.reveal()]),
        say.last_trick(),
        say.trick(),
        *say.hands(),
    )
    anyone_away = table.stage is Stage.PAUSED or any(seat.away for seat in table.seats)
    # The picture is low in the message, so that a phone shows it together with the hand below.
    return screen(
        details,
        picture(table),
        lines(f"**{say.outcome()}**" if over else None, status(table), *_comings_and_goings(table), warning),
        row(
            buttons.my_hand(table),
            buttons.come_back(table) if anyone_away else None,
            buttons.table_button(table, _("Take a seat"), "join") if presence.free_seats(table) else None,
            buttons.table_button(table, _("End the table"), "end") if table.votes_to_end else None,
            buttons.review(table.id, table.deal_number) if over and view.tricks else None,
        ),
    )


def picture(table: Table) -> Drawing:
    plates = names.nameplates(table.people, [seat.away for seat in table.seats])
    scene = Scene(table.view(None), plates, table.match, table.options.show_points, table.on_turn)
    return drawing_of(scene, table.people)


def status(table: Table) -> str:
    """What the table is waiting for."""
    if table.stage is Stage.PAUSED:
        text = _("Paused. Any player can tap I'm back to go on; otherwise the table closes")
        return f"⏸️ {text} {prompts.countdown(table.deadline)}"
    if not table.on_turn:
        return _("The next deal is coming.")
    waiting = prompts.waiting_for(table.view(None), names.at_table(table.people))
    return dotted([f"**{waiting}**", prompts.countdown(table.deadline)])


def ping(table: Table, user_id: int) -> Screen:
    text = dotted([_("{mention}, it is your turn").format(mention=f"<@{user_id}>"), prompts.countdown(table.deadline)])
    return screen(text, row(buttons.my_hand(table)))._replace(pings=user_id)


def _comings_and_goings(table: Table) -> list[str]:
    seated = names.at_table(table.people)
    away = [seated[number] for number, seat in enumerate(table.seats) if seat.away]
    notes = []
    if away and table.stage is Stage.PLAYING:
        notes.append(_("A computer is standing in for {names}.").format(names=", ".join(away)))
    for place in table.joining:
        notes.append(_("{name} joins at the next deal.").format(name=names.escaped(place.person)))  # noqa: PERF401
    if table.votes_to_end:
        undecided = ", ".join(seated[seat] for seat in ending.yet_to_agree(table))
        notes.append(_("A player asks to end the table. Yet to agree: {names}.").format(names=undecided))
    return notes
