"""Past matches, and the deals of one."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.features.history.matches import PastMatch
from bot.features.history.past import PastDeal
from bot.i18n import _, ngettext
from bot.store.deals import EndedDeal
from bot.ui import ids
from bot.ui.screen import Button, Option, Screen, Select, dotted, lines, row, screen, small
from bot.ui.screens import buttons, past_deal
from bot.ui.words import names, options
from bot.ui.words.clipping import clipped
from bot.ui.words.deal import signed
from bot.ui.words.verdict import exceptions

EVERYONE = 0
MATCHES_A_PAGE = 5
_DEALS_A_MENU = 15
_SIDE_BYTES, _BRIEF_BYTES = 100, 56  # in a menu's options, so that a full menu fits one message


class Listing(NamedTuple):
    """Whose matches are listed, and which page of them. Every button carries it, for the way back."""

    user_id: int
    page: int


def history_screen(listing: Listing, reader_id: int, matches: Sequence[PastMatch], more: bool) -> Screen:
    def go(label: str, action: ids.HistoryAction, to: Listing, disabled: bool = False) -> Button:
        return Button(label, ids.HistoryId(action, *to), disabled=disabled)

    if listing.user_id == EVERYONE:
        heading, switch = _("Everyone's matches here"), go(_("Mine"), "mine", Listing(reader_id, 0))
    else:
        heading = _("Matches of {name}").format(name=f"<@{listing.user_id}>")
        switch = go(_("Everyone's"), "all", Listing(EVERYONE, 0))
    if not matches:
        return screen(
            lines(f"### {heading}", _("No finished deals yet. Type `/29 start` to play.")),
            row(switch, buttons.check_a_seal()),
        )
    numbered = list(enumerate(matches, listing.page * MATCHES_A_PAGE + 1))
    paged = more or listing.page > 0
    return screen(
        f"### {heading}",
        *(summary(match, place) for place, match in numbered),
        Select(ids.PastId("match", *listing, 0), _("Open a match"), tuple(option(*each) for each in numbered)),
        row(
            go(_("Newer"), "newer", listing._replace(page=max(listing.page - 1, 0)), not listing.page)
            if paged
            else None,
            go(_("Older"), "older", listing._replace(page=listing.page + 1), not more) if paged else None,
            switch,
        ),
        row(buttons.check_a_seal()),
    )


def deals_around(number: int, match: PastMatch) -> range:
    """As many as a menu holds. Picking one at its edge moves the menu on, so that any deal can be reached."""
    first = max(1, min(number - _DEALS_A_MENU // 2, match.last.number - _DEALS_A_MENU + 1))
    return range(first, min(first + _DEALS_A_MENU, match.last.number + 1))


def match_screen(
    listing: Listing, match: PastMatch, deals: Sequence[EndedDeal], shown: PastDeal, spoken: bool
) -> Screen:
    def choice(deal: PastDeal) -> Option:
        return Option(past_deal.title(deal), str(deal.number), _in_brief(deal), deal.key == shown.key)

    choices = tuple(choice(PastDeal.of(each)) for each in deals)
    menu = Select(ids.PastId("deal", *listing, match.last.table_id), past_deal.title(shown), choices)
    return screen(
        summary(match),
        menu if len(choices) > 1 else None,
        *past_deal.deal_parts(shown, spoken),
        row(
            buttons.score_sheet(match.last.table_id),
            None if match.playing else buttons.costliest(match.last.table_id),
            Button(_("All matches"), ids.HistoryId("list", *listing)),
        ),
    )


def summary(match: PastMatch, place: int | None = None) -> str:
    """A match's date, sides and score, and for whom it counted otherwise."""
    seated, count = names.at_table(match.last.people, match.last.lineup), match.last.number
    length = ngettext("{count} deal", "{count} deals", count).format(count=count)
    sides = (
        f"{names.of_side(seated, side)} **{signed(score)}**" + " 🏆" * (side == match.winners)
        for side, score in enumerate(match.last.score)
    )
    when, rated = f"<t:{round(match.ended_at)}:f>", options.rated(match.rated)
    about = dotted([f"**#{place}**" if place else None, when, rated, length, _state(match)])
    told = [] if match.playing or match.annulled else exceptions(match.participants)
    return lines(small(about), *sides, small(*told))


def _state(match: PastMatch) -> str | None:
    if match.playing:
        return _("Still being played")
    if match.annulled:
        return _("Annulled")
    return _("Ended early") if match.ended_early else _("Draw") if match.winners is None else None


def option(place: int, match: PastMatch) -> Option:
    seated = names.at_table(match.last.people, match.last.lineup, markdown=False)
    first, second = (f"{names.of_side(seated, side)} {signed(match.last.score[side])}" for side in (0, 1))
    return Option(clipped(f"#{place} {first}", _SIDE_BYTES), str(match.last.table_id), clipped(second, _SIDE_BYTES))


def _in_brief(deal: PastDeal) -> str:
    say = past_deal.narrator(deal, markdown=False)
    view = say.view
    if view.result is None or view.declarer is None:
        return _("Thrown in")
    contract = _("Single hand") if view.single_hand else view.bid
    return clipped(f"{'✅' if view.result.made else '❌'} {contract} · {say.player(view.declarer)}", _BRIEF_BYTES)
