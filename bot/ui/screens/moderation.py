"""A moderator's question before each action, and the record of those taken."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.features.history.matches import PastMatch
from bot.features.moderation.log import Action, Entry
from bot.i18n import N_, _
from bot.ui import ids
from bot.ui.screen import Button, Screen, Select, dotted, lines, row, screen, small
from bot.ui.screens import history
from bot.ui.words import names

ENTRIES_A_PAGE = 8

_WORDS = {  # the question, and how it is recorded
    Action.REMOVE: (
        N_("Remove {member} from this table? A computer plays on, and it costs them nothing."),
        N_("{moderator} removed {member} from table {table}"),
    ),
    Action.END: (N_("End this table with no result for anyone?"), N_("{moderator} ended table {table}")),
    Action.ANNUL: (
        N_("Annul this match? Its own changes to ratings and statistics are taken back, for good."),
        N_("{moderator} annulled the match of table {table}"),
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


def question(number: int, entry: Entry, match: PastMatch | None = None) -> Screen:
    """Asks a moderator to confirm an action."""
    return screen(
        history.summary(match) if match else None,
        lines(f"**{_(_WORDS[entry.action][0]).format(member=f'<@{entry.user_id}>')}**", small(_reason(entry))),
        row(
            Button(_("Confirm"), ids.ModerationId("confirm", number, entry.table_id or 0), ButtonStyle.danger),
            Button(_("Cancel"), ids.ModerationId("cancel", number, 0)),
        ),
    )


def which_match(number: int, matches: Sequence[PastMatch]) -> Screen:
    """A menu of the matches that could be annulled."""
    if not matches:
        return screen(_("There is no recent match to annul."))
    choices = tuple(history.option(place, match) for place, match in enumerate(matches, 1))
    return screen(_("The newest is first."), Select(ids.ModerationId("match", number, 0), _("Open a match"), choices))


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
    text = _(_WORDS[entry.action][1]).format(moderator=moderator, member=f"<@{entry.user_id}>", table=entry.table_id)
    return dotted([text, _reason(entry)])


def _reason(entry: Entry) -> str | None:
    return _("Reason: {reason}").format(reason=names.as_text(entry.reason)) if entry.reason else None
