"""A moderator's question before each action, and the record of those taken."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.features.events.event import Ruling
from bot.features.history.matches import PastMatch
from bot.features.moderation.log import Action, AtEvent, Entry
from bot.i18n import N_, _
from bot.ui import ids
from bot.ui.screen import Button, Screen, Select, dotted, lines, row, screen, small
from bot.ui.screens import history
from bot.ui.words import names

ENTRIES_A_PAGE = 6
MATCHES_A_PAGE = 5

_WORDS = {  # the question, and how it is recorded
    Action.REMOVE: (
        N_("Remove {member} from this table? A computer plays on, and it costs them nothing."),
        N_("{moderator} removed {member} from table {table}"),
    ),
    Action.END: (N_("End this table with no result for anyone?"), N_("{moderator} ended table {table}")),
    Action.ANNUL: (
        N_("Annul this match? Its own changes to ratings and statistics are taken back. You can undo this."),
        N_("{moderator} annulled the match of table {table}"),
    ),
    Action.RESTORE: (
        N_("This match is annulled. Restore its result?"),
        N_("{moderator} restored the match of table {table}"),
    ),
    Action.RESET: (
        N_("Reset the rating of {member} for this season? This cannot be undone."),
        N_("{moderator} reset the rating of {member}"),
    ),
    Action.HIDE: (
        N_("Take {member} off the leaderboards? Their results are kept."),
        N_("{moderator} took {member} off the leaderboards"),
    ),
    Action.UNHIDE: (
        N_("Put {member} back on the leaderboards?"),
        N_("{moderator} put {member} back on the leaderboards"),
    ),
}
_IN_AN_EVENT = {  # what an action also does there
    Action.REMOVE: N_("They are out of the event too."),
    Action.END: N_("In the event it is void, and scores nothing for either side."),
    Action.ANNUL: N_("In the event it is void, and scores nothing for either side."),
    Action.RESTORE: N_("In the event it counts as played."),
}
_BY_AN_ORGANISER = {
    Action.REMOVE: N_("{moderator} removed {member} from an event"),
    Action.RULE: N_("{moderator} ruled on a table"),
    Action.CANCEL: N_("{moderator} cancelled an event"),
}


def question(number: int, entry: Entry, match: PastMatch | None = None) -> Screen:
    """Asks a moderator to confirm an action."""
    asked = _(_WORDS[entry.action][0]).format(member=f"<@{entry.user_id}>")
    in_event = _(_IN_AN_EVENT[entry.action]) if entry.at_event else None
    return screen(
        history.summary(match) if match else None,
        lines(f"**{asked}**", in_event, small(_event(entry.at_event), _reason(entry))),
        row(
            Button(_("Confirm"), ids.ModerationId("confirm", number, 0), ButtonStyle.danger),
            Button(_("Cancel"), ids.ModerationId("cancel", number, 0)),
        ),
    )


def which_match(number: int, matches: Sequence[PastMatch], page: int, more: bool) -> Screen:
    """A page of the matches that could be annulled or restored, the newest first."""
    if not matches:
        return screen(_("There is no match to annul."))
    numbered = list(enumerate(matches, page * MATCHES_A_PAGE + 1))
    choices = tuple(history.option(*each) for each in numbered)
    return screen(
        *(history.summary(match, place) for place, match in numbered),
        Select(ids.ModerationId("match", number, 0), _("Annul or restore a match"), choices),
        row(
            Button(_("Newer"), ids.ModerationId("matches", number, page - 1)) if page else None,
            Button(_("Older"), ids.ModerationId("matches", number, page + 1)) if more else None,
        ),
    )


def removal_notice(entry: Entry) -> Screen:
    """Tells a player, beside their table, that they are out of it."""
    assert entry.user_id is not None
    text = (
        _("{member}, a moderator has removed you from this event.")
        if entry.at_event
        else _("{member}, a moderator has removed you from your table. The match does not count for you.")
    )
    return screen(text.format(member=f"<@{entry.user_id}>"))._replace(pings=(entry.user_id,))


def done(entry: Entry) -> Screen:
    return screen("✅ " + _told(entry))


def log_screen(entries: Sequence[Entry], page: int, more: bool) -> Screen:
    return screen(
        "### " + _("What moderators have done"),
        *([lines(small(f"<t:{round(each.at)}:f>"), _told(each)) for each in entries] or [_("Nothing at all.")]),
        row(
            Button(_("Newer"), ids.ModerationId("newer", page - 1, 0)) if page else None,
            Button(_("Older"), ids.ModerationId("older", page + 1, 0)) if more else None,
        ),
    )


def _told(entry: Entry) -> str:
    moderator = f"<@{entry.moderator_id}>" if entry.moderator_id else "?"
    words = _BY_AN_ORGANISER[entry.action] if entry.at_event and not entry.table_id else _WORDS[entry.action][1]
    text = _(words).format(moderator=moderator, member=f"<@{entry.user_id}>", table=entry.table_id)
    ruling = _ruling(entry.at_event.ruling) if entry.action is Action.RULE and entry.at_event else None
    return dotted([text, _event(entry.at_event), ruling, _reason(entry)])


def _event(at: AtEvent | None) -> str | None:
    if at is None:
        return None
    table = _("Round {round}, table {table}").format(round=at.round, table=at.table)
    return dotted([names.as_text(at.name), table if at.round else None])


def _ruling(ruling: str | None) -> str:
    if ruling in (Ruling.FIRST_SIDE, Ruling.SECOND_SIDE):
        return _("{side} won").format(side=names.SIDE_MARKS[ruling == Ruling.SECOND_SIDE])
    return _("As played") if ruling is None else _("Draw") if ruling == Ruling.DRAW else _("Void")


def _reason(entry: Entry) -> str | None:
    return _("Reason: {reason}").format(reason=names.as_text(entry.reason)) if entry.reason else None
