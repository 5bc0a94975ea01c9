"""The public table while a match is on."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.engine import Phase
from bot.i18n import _
from bot.people import Preferences
from bot.tables.displays import Display
from bot.tables.values import Stage
from bot.tables.view import TableView
from bot.ui import ids
from bot.ui.pictures import Nameplate, Scene
from bot.ui.screen import Button, Drawing, Part, Screen, dotted, lines, row, screen, small
from bot.ui.screens import buttons
from bot.ui.screens.leaving import cost_of_ending, end_refused
from bot.ui.screens.lobby import in_line
from bot.ui.screens.reactions import said
from bot.ui.screens.scene import drawing_of
from bot.ui.words import house_rules, names, options, prompts, verdict
from bot.ui.words.deal import Narrator, headline


def table_screen(
    table: TableView, display: Display, warning: str | None = None, without_a_hand: Sequence[int] = ()
) -> Screen:
    assert table.deal is not None
    view = table.deal
    say, over = Narrator(view, names.at_table(table.players, table.options.level)), view.to_move is None
    if over:
        above = headline(say, table.moment.deal, table.story)
    else:
        game = house_rules.game_of(view.rules) if house_rules.is_twenty_eight(view.rules) else None
        heading = [game, options.deal_of(table), None if table.options.rated else options.rated(False)]
        above = lines(small(dotted(heading), None if view.phase is Phase.AUCTION else say.bids()), say.news())
    anyone_away = table.stage is Stage.PAUSED or any(seat.away for seat in table.seats)
    join = buttons.table_button(table, _("Take a seat") if table.has_free_seat else _("Wait in line"), "join")
    # The picture is low in the message, so that a phone shows it together with the hand below.
    return screen(
        above,
        picture(table),
        lines(status(table), small(*comings_and_goings(table, say.names, without_a_hand), _at_risk(table)), warning),
        row(
            buttons.my_hand(table),
            buttons.menu(table),
            None if table.event_channel else join,
            buttons.come_back(table) if anyone_away else None,  # last, so that it shifts no other
        ),
        *open_requests(table, say.names),
    )


def picture(table: TableView, own: Preferences | None = None) -> Drawing | str | None:
    """The table's picture. A deal that was thrown in has none, and a line stands for a duplicate's sealed cards."""
    assert table.deal is not None
    if table.is_duplicate and table.deal.to_move is None:
        return still_hidden()
    if table.deal.void_reason:
        return None
    chosen = table.options
    scene = Scene(table.deal, plates(table), table.score, options.flag_text(table), chosen.show_points, table.on_turn)
    return drawing_of(scene._replace(sixes=chosen.is_scored_with_sixes), table.players, own, chosen.level)


def plates(table: TableView) -> tuple[Nameplate, ...]:
    seated = names.nameplates(table.players, [not seat.present for seat in table.seats], table.options.level)
    return tuple(plate._replace(reaction=each) for plate, each in zip(seated, table.reactions, strict=True))


def _at_risk(table: TableView) -> str | None:
    missing = any(seat.missed or seat.has_dropped_out for seat in table.seats)
    return verdict.at_risk() if missing and table.has_stakes and table.stage is Stage.PLAYING else None


def still_hidden() -> str:
    return small("🔒 " + _("The cards stay hidden until every table has finished this round."))


def status(table: TableView) -> str:
    """What the table is waiting for."""
    assert table.deal is not None
    if table.stage is Stage.PAUSED:
        text = _("Paused. Any player can tap I'm back to go on; otherwise the table closes")
        cost = "⚠️ " + _("That would count as a loss for every player.") if table.has_stakes else None
        return lines(f"⏸️ {text} {prompts.countdown(table.deadline)}", cost)
    if table.deal.to_move is None:
        return lines(said(table), _("The next deal is coming."))
    if not table.on_turn:
        return "⏩ " + Narrator(table.deal, names.at_table(table.players, table.options.level)).settled()
    waiting = prompts.waiting_for(table.deal, names.at_table(table.players, table.options.level))
    return dotted([f"**{waiting}**", prompts.countdown(table.deadline)])


def open_requests(table: TableView, seated: Sequence[str]) -> list[Part | None]:
    """Each with the buttons that answer it. Newcomers are taken one at a time."""
    parts: list[Part | None] = []
    for newcomer, partner in table.asking[:1]:
        among = (*table.players, newcomer.person, partner)
        text = _("{name} asks to partner {partner}.") if partner else _("{name} asks to partner a computer.")
        accept = Button(_("Accept"), ids.NewcomerId("accept", table.id, newcomer.person.id), ButtonStyle.success)
        parts += [
            "🙋 "
            + text.format(
                name=names.escaped(newcomer.person, among), partner=partner and names.escaped(partner, among)
            ),
            row(accept, Button(_("Refuse"), ids.NewcomerId("refuse", table.id, newcomer.person.id))),
        ]
    if table.asks_to_end is not None:
        undecided = ", ".join(seated[seat] for seat in table.yet_to_agree)
        asks = _("{name} asks to end the table. Yet to agree: {names}.").format(
            name=seated[table.asks_to_end], names=undecided
        )
        parts += [
            lines(asks, small(cost_of_ending(table))),
            row(
                buttons.table_button(table, _("End the table"), "end", ButtonStyle.danger),
                buttons.table_button(table, _("Play on"), "play on"),
            ),
        ]
    return parts


def comings_and_goings(table: TableView, seated: Sequence[str], without_a_hand: Sequence[int] = ()) -> list[str | None]:
    def about(text: str, seats: Sequence[int]) -> str | None:
        return text.format(names=", ".join(seated[seat] for seat in seats)) if seats else None

    seats = list(enumerate(table.seats))
    late = [number for number, seat in seats if seat.present and seat.missed]
    away = [number for number, seat in seats if seat.away and table.stage is Stage.PLAYING]
    left = [number for number, seat in seats if seat.person is None and table.players[number]]
    restored = table.story.dealt_again and table.deal is not None and not table.deal.tricks
    return [
        _("The bot was restored from a backup, so the cards were dealt again.") if restored else None,
        about(_("{names}: tap My hand to see your cards."), without_a_hand),
        about("⏰ " + _("A computer moved for {names}. After a second miss it takes over."), late),
        about(_("A computer is standing in for {names}."), away),
        about("🚪 " + _("{names} left. A computer plays on."), left),
        *(
            _("{name} joins at the next deal.").format(name=names.escaped(each.person, table.players))
            for each in table.joining
        ),
        in_line(table),
        end_refused(table, seated),
    ]
