"""The public table while a match is on, and the ping for a player who keeps it waiting."""

from collections.abc import Sequence

from bot.engine import Phase
from bot.i18n import _
from bot.tables.values import Stage
from bot.tables.view import TableView
from bot.ui.pictures import Scene
from bot.ui.screen import Drawing, Screen, dotted, lines, row, screen, small
from bot.ui.screens import buttons
from bot.ui.screens.lobby import seal
from bot.ui.screens.scene import drawing_of
from bot.ui.words import names, options, prompts
from bot.ui.words.deal import Narrator, match_length, match_score


def table_screen(table: TableView, warning: str | None = None, without_a_hand: Sequence[int] = ()) -> Screen:
    assert table.deal is not None
    view, seated = table.deal, names.at_table(table.people)
    say = Narrator(view, seated, show_points=table.options.show_points)
    over = view.to_move is None
    heading = [
        _("Deal {number}").format(number=table.moment.deal),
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
        lines(
            f"**{say.outcome()}**" if over else None,
            status(table),
            *_comings_and_goings(table, without_a_hand),
            warning,
        ),
        row(
            buttons.my_hand(table),
            buttons.come_back(table) if anyone_away else None,
            buttons.table_button(table, _("Take a seat"), "join") if table.has_free_seat else None,
            buttons.table_button(table, _("End the table"), "end") if table.yet_to_agree else None,
            buttons.review(table.id, table.moment.deal) if over and view.tricks else None,
        ),
    )


def picture(table: TableView) -> Drawing:
    assert table.deal is not None
    plates = names.nameplates(table.people, [seat.away for seat in table.seats])
    scene = Scene(table.deal, plates, table.match, table.options.show_points, table.on_turn)
    return drawing_of(scene, table.people)


def status(table: TableView) -> str:
    """What the table is waiting for."""
    if table.stage is Stage.PAUSED:
        text = _("Paused. Any player can tap I'm back to go on; otherwise the table closes")
        return f"⏸️ {text} {prompts.countdown(table.deadline)}"
    if table.deal is None or not table.on_turn:
        return _("The next deal is coming.")
    waiting = prompts.waiting_for(table.deal, names.at_table(table.people))
    return dotted([f"**{waiting}**", prompts.countdown(table.deadline)])


def ping(table: TableView, user_id: int) -> Screen:
    text = dotted([_("{mention}, it is your turn").format(mention=f"<@{user_id}>"), prompts.countdown(table.deadline)])
    return screen(text, row(buttons.my_hand(table)))._replace(pings=user_id)


def _comings_and_goings(table: TableView, without_a_hand: Sequence[int]) -> list[str]:
    seated = names.at_table(table.people)
    away = [seated[number] for number, seat in enumerate(table.seats) if seat.away]
    notes = []
    if without_a_hand:
        waiting = ", ".join(seated[seat] for seat in without_a_hand)
        notes.append(_("{names}: tap My hand to see your cards.").format(names=waiting))
    if away and table.stage is Stage.PLAYING:
        notes.append(_("A computer is standing in for {names}.").format(names=", ".join(away)))
    for place in table.joining:
        notes.append(_("{name} joins at the next deal.").format(name=names.escaped(place.person)))  # noqa: PERF401
    if table.yet_to_agree:
        undecided = ", ".join(seated[seat] for seat in table.yet_to_agree)
        notes.append(_("A player asks to end the table. Yet to agree: {names}.").format(names=undecided))
    return notes
