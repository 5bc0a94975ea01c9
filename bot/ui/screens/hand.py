"""A player's private hand at a table."""

from bot.engine import Move
from bot.i18n import _
from bot.store.people import Preferences
from bot.tables.values import Stage
from bot.tables.view import TableView
from bot.ui import ids
from bot.ui.screen import Button, Screen, lines, row, screen, small
from bot.ui.screens import buttons
from bot.ui.screens.moves import move_parts, situation
from bot.ui.screens.panels import lobby_options
from bot.ui.screens.table import status
from bot.ui.words import names, prompts
from bot.ui.words.deal import Narrator

_SLOW_CLOCK = 300  # with turns this long, a hand's 15-minute token may lapse between two of its owner's


def hand_screen(table: TableView, preferences: Preferences, note: str | None = None) -> Screen:
    seat = table.seat
    if table.stage is Stage.ENDED:
        return screen(_("This table is over. Thank you for playing."))
    if seat is None:
        return screen(_("You have left this table."))
    if table.stage is Stage.LOBBY and table.people[seat] == table.host:
        return lobby_options(table)  # as the host's hand, it makes way for the cards when the game starts
    if table.stage is Stage.LOBBY:
        return screen(_("The cards are not dealt yet. Your hand will appear when the host starts the game."))
    assert table.deal is not None
    idle = table.stage is Stage.PAUSED or table.seats[seat].away
    view = table.deal._replace(legal=()) if idle else table.deal
    seated = list(names.at_table(table.people))
    say = Narrator(view, seated, preferences.spoken_cards, table.options.show_points)
    come_back = buttons.come_back(table) if idle else None
    if view.to_move is None:
        return screen(lines(note, small(say.last_trick()), f"**{say.outcome()}**", status(table)), row(come_back))

    def move_id(move: Move) -> ids.ControlId:
        return ids.MoveId(move, table.id, *table.moment, seat)

    if view.legal:
        turn = prompts.your_turn(view, preferences.spoken_cards)
        prompt = f"👉 **{turn}** {prompts.countdown(table.deadline) or ''}"
    elif idle and table.stage is Stage.PLAYING:
        prompt = "**" + _("A computer is playing your cards until you tap I'm back.") + "**"
    else:
        prompt = "⏳ " + prompts.waiting_for(view, seated) if table.on_turn else status(table)
    hint = Button(_("Hint"), ids.HintId("ask", table.id)) if view.legal and not table.options.rated else None
    may_lapse = table.options.clock >= _SLOW_CLOCK and not view.legal
    refresh = buttons.table_button(table, _("Refresh"), "hand") if may_lapse else None
    return screen(
        lines(situation(say), note, prompt), *move_parts(view, preferences, move_id, come_back, hint, refresh)
    )
