"""A player's statistics."""

from bot.features.ratings.careers import SINGLE_HAND, Career, Contracts
from bot.features.ratings.stats import Stats
from bot.i18n import _
from bot.people import Person
from bot.ui.pictures import draw_chart
from bot.ui.screen import Drawing, Screen, dotted, lines, screen, small
from bot.ui.words import names
from bot.ui.words.ratings import provisional_note, rating, season_name, won_and_lost


def stats_screen(person: Person, stats: Stats) -> Screen:
    title = f"### 📊 {names.escaped(person)}"
    if stats.career == Career():
        return screen(lines(title, _("No finished match here yet. Type `/29 start` to play one.")))
    return screen(
        lines(title, _titles(stats.titles), _season(stats)), _chart(stats.course), _matches(stats), _deals(stats.career)
    )


def _titles(seasons: tuple[int, ...]) -> str | None:
    return "👑 " + _("Champion: {seasons}").format(seasons=", ".join(map(season_name, seasons))) if seasons else None


def _season(stats: Stats) -> str:
    heading, line = f"**{season_name(stats.season)}**", stats.line
    if line is None:
        return lines(heading, _("No rated match this season."))
    points = rating(line.rated.skill.rating, line.rated.provisional)
    place = _("Rank {rank} of {players}").format(rank=line.rank, players=stats.ranked)
    return lines(
        heading,
        dotted([_("Rating {rating}").format(rating=f"**{points}**"), place]),
        won_and_lost(line.wins, line.losses),
        small(provisional_note()) if line.rated.provisional else None,
    )


def _chart(course: tuple[int, ...]) -> Drawing | None:
    if not course:
        return None
    alt = _("A chart of the rating, from {first} to {last}. Its lowest is {lowest} and its highest {highest}.")
    described = alt.format(first=course[0], last=course[-1], lowest=min(course), highest=max(course))
    return Drawing(draw_chart, (course,), described)


def _matches(stats: Stats) -> str:
    career, partner = stats.career, stats.best_partner
    return lines(
        "**" + _("All matches, rated or not") + "**",
        dotted([won_and_lost(career.wins, career.losses), _share(career.wins, career.wins + career.losses)]),
        _("Winning streak: {now} (best {best})").format(now=career.streak, best=career.best_streak),
        _("Best partner: {name} ({record})").format(
            name=names.escaped(partner.person), record=f"{partner.wins}–{partner.losses}"
        )
        if partner
        else None,
    )


def _deals(career: Career) -> str:
    declared, made = sum(each.declared for each in career.contracts), sum(each.made for each in career.contracts)
    broken = _("Contracts broken: {broken} of {defended}").format(broken=career.broken, defended=career.defended)
    return lines(
        "**" + _("Deals") + "**",
        dotted(
            [_("Contracts made: {made} of {declared}").format(made=made, declared=declared), _share(made, declared)]
        ),
        small(*map(_contracts, sorted(career.contracts, key=lambda each: each.bid == SINGLE_HAND))),
        dotted([broken, _share(career.broken, career.defended)]),
        _("Pairs shown: {count}").format(count=career.pairs),
    )


def _contracts(at: Contracts) -> str:
    text = (
        _("Single hand: made {made} of {declared}")
        if at.bid == SINGLE_HAND
        else _("Bid {bid}: made {made} of {declared}")
    )
    return dotted([text.format(**at._asdict()), _share(at.made, at.declared)])


def _share(part: int, whole: int) -> str | None:
    return f"{part / whole:.0%}" if whole else None
