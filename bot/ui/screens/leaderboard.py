"""A page of a leaderboard, and the start of a new season."""

from discord import ButtonStyle

from bot.features.ratings.leaderboards import Board, Line, Page
from bot.features.ratings.medals import FEWEST_MATCHES
from bot.features.ratings.skill import START
from bot.features.ratings.standings import Period
from bot.i18n import N_, _
from bot.ui import ids
from bot.ui.screen import Button, Option, Screen, Select, dotted, lines, row, screen, small
from bot.ui.screens.podium import MEDALS, Medallist, podium
from bot.ui.words import names
from bot.ui.words.deal import signed
from bot.ui.words.ratings import provisional_note, rating, season_name

BOARDS = {
    Board.RATING: N_("By rating"),
    Board.WINS: N_("By wins"),
    Board.PARTNERSHIP: N_("By partnership"),
    Board.LEAGUE: N_("Event league"),
    Board.EVERYONE: N_("Everyone, in every server"),
}
PERIODS = {Period.ALL: N_("All time"), Period.MONTH: N_("This month"), Period.WEEK: N_("This week")}

_MOST_OPTIONS = 25


def leaderboard(page: Page, user_id: int) -> Screen:
    """For its reader alone, with their own line whichever page it is on."""
    listed = [_line(page, line, mine=any(each.id == user_id for each in line.people)) for line in page.lines]
    if page.own and page.own not in page.lines:
        own = _line(page, page.own, mine=True)
        listed = [own, "⋮", *listed] if page.own.rank < page.lines[0].rank else [*listed, "⋮", own]
    absent = _("You are not on this leaderboard yet.") if page.lines and not page.own else None
    return screen(
        _text(page, listed, absent),
        row(
            _turn(page, _("Top"), "top", 1) if page.number > 2 else None,
            _turn(page, _("Previous"), "previous", page.number - 1),
            _turn(page, _("Next"), "next", page.number + 1),
            Button(_("Share"), _id(page, "share", page.number)) if page.lines else None,
        ),
        _menu(page, "board", {board: _(label) for board, label in BOARDS.items()}, page.board),
        _menu(page, "period", {period: _period_name(page, period) for period in Period}, page.period)
        if page.season.ended_at is None
        else None,
        _season_menu(page) if page.seasons > 1 else None,
    )


def shared_leaderboard(page: Page) -> Screen:
    return screen(_text(page, [_line(page, line, mine=False) for line in page.lines]))


def season_question(number: int) -> Screen:
    return screen(
        lines(
            "### " + _("End season {number}?").format(number=number),
            _("Every rating goes back to {start}, and the leaderboards start empty.").format(start=START),
            _("The old season stays readable in `/29 leaderboard`, but it cannot be reopened."),
            small(_("Matches that are being played now will count in the new season.")),
        ),
        row(
            Button(_("Start a new season"), ids.SeasonId("confirm", number), ButtonStyle.danger),
            Button(_("Cancel"), ids.SeasonId("cancel", number)),
        ),
    )


def season_begun(last: Page) -> Screen:
    """The announcement, with the podium of the season that has ended."""
    best = [Medallist(line.rank, line.people, rating(line.rated.skill.rating, False)) for line in last.podium]
    return screen(
        lines(
            "### " + _("Season {number} has begun!").format(number=last.season.number + 1),
            _("The best of season {number}:").format(number=last.season.number) if best else None,
        ),
        podium(best),
    )


def _champions(page: Page) -> str | None:
    won = (f"{season_name(season)}: {names.escaped(person, page.namesakes)}" for season, person in page.champions)
    return f"👑 {dotted(won)}" if page.champions else None


def _text(page: Page, listed: list[str], absent: str | None = None) -> str:
    season = page.season
    dates = f"<t:{season.began_at:.0f}:d> – <t:{season.ended_at:.0f}:d>" if season.ended_at else None
    scope = [_(BOARDS[page.board]), season_name(season.number) if page.seasons > 1 else None]
    return lines(
        "### 🏆 " + _("Leaderboard"),
        small(dotted([*scope, dates or _period_name(page, page.period)])),
        *(listed or [_empty(page)]),
        _champions(page),
        small(absent, *_notes(page)) if listed else None,
    )


def _line(page: Page, line: Line, mine: bool) -> str:
    who = " & ".join(names.escaped(each, page.namesakes) for each in line.people)
    place = next((each.rank for each in page.podium if each.people == line.people), 0)
    marks = None if place == line.rank else f"`{line.rank}`", MEDALS.get(place)
    label = " ".join(filter(None, [*marks, f"**{who}** 👈" if mine else who]))
    record = f"{line.wins}–{line.losses}"
    if page.board is Board.LEAGUE:
        return dotted([label, f"**{line.gain}**", f"{line.wins}/{line.wins + line.losses}"])
    if not page.board.is_by_rating:
        return dotted([label, f"**{record}**"])
    points = rating(line.rated.skill.rating, line.rated.provisional)
    if page.period is Period.ALL:
        return dotted([label, f"**{points}**", record])
    return dotted([label, f"**{signed(line.gain)}**", points])


def _notes(page: Page) -> list[str | None]:
    by_rating = page.board.is_by_rating
    if page.board is Board.LEAGUE:
        key = _("League points, then events won of those played.")
    elif not by_rating:
        key = _("Rated matches won–lost.")
    elif page.period is Period.ALL:
        key = _("Rating, then matches won–lost.")
    else:
        key = _("Rating gained in this period, then the rating now.")
    provisional = by_rating and any(line and line.rated.provisional for line in (*page.lines, page.own))
    position = _("Page {page} of {pages}").format(page=page.number, pages=page.pages)
    worn = {each.people for each in page.podium}
    passed_over = any(line.rank in MEDALS and line.people not in worn for line in page.lines)
    medal = _("A medal needs {count} matches and a win.").format(count=FEWEST_MATCHES) if passed_over else None
    return [key, medal, provisional_note() if provisional else None, position if page.pages > 1 else None]


def _empty(page: Page) -> str:
    if page.season.ended_at is not None:
        return _("Nobody was on this leaderboard when the season ended.")
    if page.board is Board.LEAGUE:
        return _("Nobody is here yet. Play in an event.")
    if page.board is Board.EVERYONE:
        return _("Nobody is here yet. Finish a Play now match with players from other servers.")
    if page.board is Board.PARTNERSHIP:
        return _("Nobody is here yet. Finish a rated match with a friend as your partner.")
    return _("Nobody is here yet. Type `/29 start` and finish a rated match.")


def _period_name(page: Page, period: Period) -> str:
    return _("Whole season") if period is Period.ALL and page.seasons > 1 else _(PERIODS[period])


def _turn(page: Page, label: str, action: ids.LeaderboardAction, number: int) -> Button | None:
    return Button(label, _id(page, action, number), disabled=not 1 <= number <= page.pages) if page.pages > 1 else None


def _season_menu(page: Page) -> Select:
    """As many seasons as a menu holds, around the one that is shown."""
    newest = min(page.seasons, max(page.season.number + _MOST_OPTIONS // 2, _MOST_OPTIONS))
    numbers = range(newest, 0, -1)[:_MOST_OPTIONS]
    return _menu(page, "season", {str(number): season_name(number) for number in numbers}, str(page.season.number))


def _menu(page: Page, field: ids.LeaderboardAction, labels: dict[str, str], chosen: str) -> Select:
    options = tuple(Option(label, str(value), chosen=value == chosen) for value, label in labels.items())
    return Select(_id(page, field, 1), labels[chosen], options)


def _id(page: Page, action: ids.LeaderboardAction, number: int) -> ids.ControlId:
    board, period = list(Board).index(page.board), list(Period).index(page.period)
    return ids.LeaderboardId(action, board, period, 0 if page.board is Board.EVERYONE else page.season.number, number)
