"""How a table ended."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.engine.seats import SEATS
from bot.features.history.matches import PastMatch
from bot.features.ratings.results import RatingChange
from bot.i18n import N_, _
from bot.people import Person
from bot.tables.displays import Display
from bot.tables.spec import Options
from bot.tables.values import Ending
from bot.tables.view import TableView
from bot.ui import ids
from bot.ui.pictures import Nameplate, draw_result
from bot.ui.screen import Button, Drawing, Part, Screen, dotted, lines, row, screen, small
from bot.ui.screens import buttons
from bot.ui.screens.lobby import in_line
from bot.ui.screens.reactions import reaction_rows, said
from bot.ui.screens.table import picture
from bot.ui.words import house_rules, names, options
from bot.ui.words.deal import Narrator, headline, match_score, signed
from bot.ui.words.ratings import provisional_note, rating
from bot.ui.words.verdict import exceptions

RatingChanges = Sequence[RatingChange]

_ENDINGS = {
    Ending.AGREED: N_("The players ended this table."),
    Ending.MODERATOR: N_("A moderator ended this table."),
    Ending.DESERTED: N_("Everyone left this table."),
    Ending.FORGOTTEN: N_("Nobody came back, so this table closed."),
    Ending.CHANNEL_GONE: N_("This table's channel is gone."),
}


def table_result(table: TableView, changes: RatingChanges, display: Display | None) -> Screen:
    """With no display it is for one player's private message."""
    assert table.ending is not None
    if table.deal is None:
        return screen(lines(_(_ENDINGS[table.ending]), small(_("Type `/29 start` to open a new table."))))
    seated = names.at_table(table.players, table.options.level)
    rotates = display and table.line and table.ending is Ending.WON
    again = ids.TableId("rematch", table.id) if display else ids.PrivateRematchId("rematch", table.id)
    say, over = Narrator(table.deal, seated), table.deal.to_move is None
    if table.ending is Ending.WON and not table.is_duplicate:
        stayed = _stayed(table)
        shown: Part | None = _result_picture(
            stayed, names.nameplates(stayed, lineup=table.options.level), table.score, table.winners, table.options
        )
        score = []
    else:
        shown, score = picture(table) if over else None, match_score(seated, table.score)
    share = Button(_("Share"), ids.ShareId("share", table.id), ButtonStyle.primary)
    return screen(
        headline(say, table.moment.deal, table.story) if over else None,
        shown,
        lines(_verdict(table), *score, _ratings(table, changes), small(in_line(table)), said(table)),
        row(
            None
            if table.event_channel
            else buttons.play_now()
            if table.from_pool
            else Button(_("Rematch"), again, ButtonStyle.success),
            buttons.table_button(table, _("Winners stay on"), "rotate", ButtonStyle.primary) if rotates else None,
            share if display is None and table.ending is Ending.WON and table.winners is not None else None,
            None if table.is_duplicate else buttons.score_sheet(table.id),
            buttons.review(table.id, table.moment.deal) if over and say.view.turns else None,
            buttons.costliest(table.id) if over or table.moment.deal > 1 else None,
        ),
        row(buttons.menu(table), buttons.block(table))
        if display is None or display.tokens_only
        else None,  # they may have no commands
        *reaction_rows(table),
    )


def shared_result(match: PastMatch, chosen: Options) -> Screen:
    """A private match, for the channel."""
    people = match.last.people
    assert match.winners is not None
    terms = [house_rules.name_of(chosen.rules), options.match_length(chosen.goal, chosen.deals)]
    return screen(
        _result_picture(people, names.nameplates(people, lineup=chosen.level), match.last.score, match.winners, chosen),
        lines(_won_by(names.at_table(people, chosen.level), match.winners), small(dotted(terms))),
    )


def _result_picture(
    people: Sequence[Person | None],
    seated: tuple[Nameplate, ...],
    score: tuple[int, int],
    winners: int | None,
    chosen: Options,
) -> Drawing:
    alt = ". ".join(
        [_("The result"), *match_score(names.at_table(people, chosen.level, markdown=False), score)]
    ).replace("**", "")
    text = lines(*match_score(names.at_table(people, chosen.level), score))
    return Drawing(draw_result, (seated, score, winners), alt, (("sixes", chosen.is_scored_with_sixes),), text)


def _won_by(seated: Sequence[str], winners: int) -> str:
    return "### 🏆 " + _("{winners} win the match!").format(winners=names.of_side(seated, winners))


def _stayed(table: TableView) -> list[Person | None]:
    """By seat. A leaver's is the computer's that finished the match, so that no trophy has their name."""
    people = {each.seat: each.person for each in table.verdict if not each.left}
    return [people.get(seat) for seat in SEATS]


def _verdict(table: TableView) -> str:
    assert table.ending is not None
    if table.winners is None:
        ending = "### " + _("The match is a draw.") if table.ending is Ending.WON else None
    else:
        ending = _won_by(names.at_table(_stayed(table), table.options.level), table.winners)
    ending = lines(None if table.ending is Ending.WON else f"**{_(_ENDINGS[table.ending])}**", ending)
    if table.event_channel:
        late = _("Time ran out, so computers finished the deals.") if table.overtime else None
        return lines(ending, late, _("Standings: {channel}").format(channel=f"<#{table.event_channel}>"))
    return lines(ending, *exceptions(table.verdict))


def _ratings(table: TableView, changes: RatingChanges) -> str | None:
    if not table.options.rated:
        return small(options.rated(False))
    everyone = tuple(each.person for each in table.verdict)
    moved = [
        f"{names.escaped(each.person, everyone)} "
        f"{rating(each.after, each.provisional)} ({signed(each.after - each.before)})"
        for each in changes
    ]
    note = provisional_note() if any(each.provisional for each in changes) else None
    return lines(_("Ratings: {changes}").format(changes=dotted(moved)), small(note)) if moved else None
