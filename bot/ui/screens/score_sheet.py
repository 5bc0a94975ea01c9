"""A match's finished deals, a line each."""

from collections.abc import Sequence

from bot.engine import view_of
from bot.i18n import _
from bot.store.deals import EndedDeal
from bot.tables.view import TableView
from bot.ui import ids
from bot.ui.screen import Button, Option, Screen, Select, dotted, lines, row, screen, small
from bot.ui.screens.history import EVERYONE
from bot.ui.screens.menu import seal
from bot.ui.words import names
from bot.ui.words.cards import suit_symbol
from bot.ui.words.deal import Narrator, side_scores

DEALS_A_PAGE = 15


def page_of(last: int, finished: int) -> range:
    """The deals on the page that ends at this one; with 0, on the latest page."""
    last = min(last or finished, finished)
    return range(max(1, last - DEALS_A_PAGE + 1), last + 1)


def score_sheet(
    table_id: int, deals: Sequence[EndedDeal], finished: int, spoken: bool, live: TableView | None
) -> Screen:
    """A table that is still open adds its seal, which is kept here to be out of the way."""

    def turn(label: str, action: ids.SheetAction, last: int) -> Button:
        return Button(label, ids.SheetId(action, table_id, last))

    heading, sealed = "### " + _("Score sheet"), small(seal(live)) if live else None
    if not deals:
        return screen(lines(heading, _("No deal has finished yet."), sealed))
    first, last, seated = deals[0].number, deals[-1].number, names.at_table(deals[-1].people, deals[-1].lineup)
    return screen(
        lines(heading, small(*(names.of_side(seated, side) for side in (0, 1)))),
        lines(*(_line(deal, spoken) for deal in deals)),
        lines(small(_("Running score · declarer, contract and trump · points taken")), sealed),
        Select(ids.PastId("deal", EVERYONE, 0, table_id), _("Open a deal…"), tuple(map(_option, deals))),
        row(
            turn(_("Previous"), "previous", first - 1) if first > 1 else None,
            turn(_("Next"), "next", last + DEALS_A_PAGE) if last < finished else None,
        ),
    )


def _option(deal: EndedDeal) -> Option:
    return Option(_("Deal {number}").format(number=deal.number), str(deal.number))


def _line(deal: EndedDeal, spoken: bool) -> str:
    """The score comes first, where no phone breaks the line."""
    view, number = view_of(deal.record.replay(), None), f"`{deal.number}`"
    if view.result is None or view.declarer is None:
        return f"{number} {_('Thrown in')}"
    name = Narrator(view, names.at_table(deal.people, deal.lineup)).player(view.declarer)
    if view.single_hand:
        contract, taken = _("Single hand"), None
    else:
        bid = str(view.bid) if view.target == view.bid else f"{view.bid}→{view.target}"
        trump = suit_symbol(view.trump, spoken) if view.trump else _("No trump")
        times = view.stake * (2 if view.result.rout else 1)
        contract, taken = f"{bid} {trump}" + f" ×{times}" * (times > 1), view.points[view.declarer % 2]
    outcome = ("✅" if view.result.made else "❌") + ("" if taken is None else f" {taken}")
    return dotted([f"{number} {side_scores(deal.score)}", f"{name} {contract}", outcome])
