"""A player's private hand at a table."""

from discord import ButtonStyle

from bot.engine import Card, Move, Phase, View
from bot.engine.seats import partner_of
from bot.i18n import N_, _
from bot.people import Preferences
from bot.tables.values import SeatClaim, Stage
from bot.tables.view import TableView
from bot.ui import ids
from bot.ui.screen import Button, Screen, lines, row, screen, small
from bot.ui.screens import buttons
from bot.ui.screens.leaving import cost_of_ending, end_refused
from bot.ui.screens.moves import move_parts, second_tap, situation
from bot.ui.screens.panels import lobby_options
from bot.ui.screens.reactions import reaction_rows
from bot.ui.screens.table import status
from bot.ui.words import names, prompts, verdict
from bot.ui.words.cards import move_name
from bot.ui.words.deal import Narrator, how_it_ended

_WITHOUT_A_SEAT = {
    SeatClaim.ASKING: N_("You have asked for a seat. The players have yet to answer."),
    SeatClaim.JOINING: N_("You will be dealt in at the next deal."),
    SeatClaim.IN_LINE: N_("You are in line for the next match. `/29 leave` gives up your place."),
    SeatClaim.REFUSED: N_("Your request for a seat was refused. You are welcome to watch."),
    SeatClaim.REMOVED: N_("You were removed from this table."),
    None: N_("You have left this table."),
}


def hand_screen(
    table: TableView,
    preferences: Preferences,
    note: str | None = None,
    confirming: Move | None = None,
    *,
    pictured: bool = True,
) -> Screen:
    """`confirming` is a move that has had the first of its two taps. A private table has the cards pictured already."""
    seat = table.seat
    if table.stage is Stage.ENDED:
        return screen(_("This table is over. Thank you for playing."), *reaction_rows(table))
    if seat is None:
        return screen(_(_WITHOUT_A_SEAT[table.claim]))
    if table.stage is Stage.LOBBY and table.people[seat] == table.host:
        return lobby_options(table)  # as the host's hand, it makes way for the cards when the game starts
    if table.deal is None:
        return screen(_("The cards are not dealt yet. Your hand will appear when the host starts the game."))
    idle = table.stage is Stage.PAUSED or table.seats[seat].away
    view = table.deal._replace(legal=()) if idle or table.automatic else table.deal
    say = Narrator(
        view, names.at_table(table.players, table.options.level), preferences.spoken_cards, table.options.show_points
    )
    note = lines(_request_to_end(table, say), note)
    come_back = buttons.come_back(table) if idle else None
    if view.to_move is None:
        hurry = table.is_solo and not idle
        next_deal = buttons.table_button(table, _("Next deal"), "next", ButtonStyle.primary) if hurry else None
        early, outcome = how_it_ended(table.story), "**{}**".format(say.outcome("\n"))
        if pictured and not idle:  # the table above says the rest, and must not be pushed off a phone's screen
            told = lines(note, small(None if early else say.last_trick()), outcome)
        else:
            told = lines(note, small(early or say.last_trick()), outcome, status(table))
        return screen(told, row(come_back, next_deal), *reaction_rows(table))

    def id_of(pick: ids.Pick) -> ids.ControlId:
        return ids.TurnId(pick, table.id, table.moment.deal, table.turns_taken, seat)

    if confirming and confirming in view.legal:
        sure = ids.TurnId(confirming, table.id, table.moment.deal, table.turns_taken, seat, sure=1)
        asked = second_tap(view, preferences, confirming, sure, ids.TableId("hand", table.id), pictured=pictured)
        return screen(lines(situation(say), prompts.countdown(table.deadline)), *asked)
    if table.seats[seat].missed and not idle:
        note = lines(
            "⏰ " + _("Your time ran out, so a computer moved. Miss the next turn too, and it takes over."), note
        )
    if table.has_stakes and (table.seats[seat].missed or table.seats[seat].has_dropped_out):
        note = lines(note, small(verdict.at_risk()))
    has_hints = not (table.options.rated or table.event_channel)
    hint = Button(_("Hint"), ids.HintId("ask", table.id)) if view.legal and has_hints else None
    refresh = buttons.table_button(table, _("Refresh"), "hand") if table.options.is_slow else None
    any_card = not idle and not _sits_out(view)
    premove = None if table.premove_refused else table.premove
    return screen(
        lines(situation(say), note, _prompt(table, say, idle=idle)),
        *move_parts(
            view, preferences, id_of, come_back, refresh, hint, any_card=any_card, premove=premove, pictured=pictured
        ),
    )


def _prompt(table: TableView, say: Narrator, *, idle: bool) -> str:
    view, chosen = say.view, move_name(table.premove, say.spoken) if table.premove else None
    why_not = table.premove_refused
    let_go = f"↩️ {_('{move} is back in your hand.').format(move=chosen)} {why_not}" if why_not else None
    if view.legal:
        your_turn = f"👉 **{prompts.your_turn(view, say.spoken)}** {prompts.countdown(table.deadline) or ''}"
        waits = chosen and "✋ " + _("{move} waits, as you have another choice. Tap it to play it.").format(move=chosen)
        return lines(let_go or waits, your_turn)
    if idle and table.stage is Stage.PLAYING:
        return "**" + _("A computer is playing your cards until you tap I'm back.") + "**"
    if not table.on_turn:
        return status(table)
    if table.automatic and not table.is_playing_premove:
        itself = "⏩ " + _("{move} plays itself.").format(move=move_name(table.automatic, say.spoken))
        is_slow = isinstance(table.automatic, Card) and not table.is_solo and len(view.hand) > 1
        why = small(_("It waits as if you were thinking. Tap it to play now.")) if is_slow else None
        return lines(let_go, itself, why)
    if chosen:
        return "⏩ " + _("{move} is next, if legal. Tap it to undo.").format(move=chosen)
    if table.answer:
        return "✅ " + _("You chose {move}. Others may still answer.").format(move=move_name(table.answer))
    if _sits_out(view):
        return _("Your partner plays alone, so you sit this deal out.")
    first_trick = view.phase is Phase.TRICKS and not view.tricks
    tip = small(_("You can tap your card before your turn.")) if first_trick and table.moment.deal == 1 else None
    return lines("⏳ " + prompts.waiting_for(view, say.names), tip)


def _request_to_end(table: TableView, say: Narrator) -> str | None:
    """What has become of it, for whoever asked."""
    if table.asks_to_end == table.seat:
        return lines("🛑 " + _("The table ends when the other players agree."), small(cost_of_ending(table)))
    return end_refused(table, say.names) if table.end_refused and table.end_refused.asker == table.seat else None


def _sits_out(view: View) -> bool:
    return view.single_hand and view.seat is not None and partner_of(view.seat) == view.declarer
