"""A table that one player sees alone: the felt and their hand, in one message."""

from bot.engine import Move, Phase
from bot.i18n import _
from bot.people import Preferences
from bot.tables.view import TableView
from bot.ui.ids import PracticeId
from bot.ui.screen import Button, Screen, dotted, lines, row, screen, small
from bot.ui.screens import buttons
from bot.ui.screens.hand import hand_screen
from bot.ui.screens.ladder import ladder_button
from bot.ui.screens.result import RatingChanges, table_result
from bot.ui.screens.table import comings_and_goings, open_requests, picture
from bot.ui.words import names, options
from bot.ui.words.deal import Narrator


def private_table(
    table: TableView, preferences: Preferences, note: str | None, confirming: Move | None, changes: RatingChanges | None
) -> Screen:
    """`changes` are given once it has ended."""
    ladder = ladder_button(at_table=True) if table.is_untimed else None
    if changes is not None:
        return screen(*table_result(table, changes, None).parts, row(ladder))
    hand = hand_screen(table, preferences, note, confirming, pictured=False)
    if table.deal is None or table.seat is None:
        return hand
    seated, over = names.at_table(table.players, table.options.level), table.deal.to_move is None
    heading = dotted([options.deal_of(table), None if table.options.rated else options.rated(False)])
    review = buttons.review(table.id, table.moment.deal) if over and table.deal.turns else None
    news = None if over else Narrator(table.deal, seated, preferences.spoken_cards).big_calls()
    is_fresh = table.is_untimed and table.moment.deal == 1 and table.deal.phase is Phase.AUCTION
    choose = Button(_("Options"), PracticeId("options", at_table=1)) if is_fresh else None
    return screen(
        lines(small(heading, *comings_and_goings(table, seated)), news),
        picture(table, preferences),
        *hand.parts,
        *open_requests(table, seated),
        row(buttons.menu(table), choose, ladder if is_fresh else None, None if table.is_duplicate else review),
    )
