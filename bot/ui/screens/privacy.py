"""What is stored about the reader, and the question before it is erased."""

from discord import ButtonStyle

from bot.features.privacy.erasing import Holdings
from bot.i18n import _, ngettext
from bot.store.servers import UNUSED_DAYS
from bot.ui import ids
from bot.ui.screen import Button, Download, Screen, lines, row, screen, small


def privacy_screen(held: Holdings, user_id: int, forget_after_days: int) -> Screen:
    counts = (
        (held.servers, _("Servers and conversations where your name and Discord id are kept: {count}")),
        (held.matches, _("Matches: {count}")),
        (held.deals, _("Deals: {count}")),
        (held.ratings, _("Ratings, one for each server and season: {count}")),
        (held.daily_deals, _("Daily deals: {count}")),
        (held.events, _("Events: {count}")),
        (held.open_tables, _("Open tables that name you: {count}")),
        (held.settings, _("Your settings, and the options that you last chose")),
    )
    listed = [f"• {text.format(count=count)}" for count, text in counts if count]
    kept = ngettext(
        "A server's data is deleted {count} day after it removes the bot.",
        "A server's data is deleted {count} days after it removes the bot.",
        forget_after_days,
    )
    unused = _("Where I am not a member, as in DMs, it is deleted after {count} days without use.")
    return screen(
        lines(
            "### " + _("What is stored about you"),
            *(listed or [_("Nothing at all.")]),
            small(
                _("None of your messages are stored."),
                kept.format(count=forget_after_days),
                unused.format(count=UNUSED_DAYS),
            ),
        ),
        row(_button(_("Export"), "export", user_id), _button(_("Erase…"), "ask", user_id, ButtonStyle.danger)),
    )


def export_screen(filename: str, data: bytes) -> Screen:
    return screen(
        lines(
            _("Here is your data, from every server and conversation."),
            small(_("For a deal's cards, use `/29 history`.")),
        ),
        Download(filename, data),
    )


def erase_question(user_id: int, at_a_table: bool) -> Screen:
    return screen(
        lines(
            "### " + _("Erase all your data?"),
            _("Your name, ratings, statistics, history and settings go, wherever you played. This cannot be undone."),
            _("You will also leave every open table.") if at_a_table else None,
            small(
                _("Other players keep their matches, with your seat shown as a computer's."),
                _("Your partnerships go too, from your partners' records and the leaderboards."),
                _("Messages that are already in Discord stay there."),
                _("Your data leaves the automatic backups within a week, as long as new ones can be made."),
            ),
        ),
        row(
            _button(_("Erase everything"), "erase", user_id, ButtonStyle.danger), _button(_("Cancel"), "show", user_id)
        ),
    )


def erased_screen() -> Screen:
    return screen(_("Your data has been erased. If you play again, you start as a newcomer."))


def _button(label: str, action: ids.PrivacyAction, user_id: int, style: ButtonStyle = ButtonStyle.secondary) -> Button:
    return Button(label, ids.PrivacyId(action, user_id), style)
