"""A deal that is over: its outcome, its record, and the proof of its shuffle."""

from bot.engine import view_of
from bot.features.history.past import PastDeal
from bot.i18n import _
from bot.ui import ids
from bot.ui.screen import Button, Download, Part, Screen, dotted, lines, row, screen, small
from bot.ui.screens import buttons
from bot.ui.words import names
from bot.ui.words.deal import Narrator, how_it_ended


def title(deal: PastDeal) -> str:
    return dotted([deal.day.isoformat() if deal.day else None, _("Deal {number}").format(number=deal.number)])


def narrator(deal: PastDeal, spoken: bool = False, *, markdown: bool = True) -> Narrator:
    return Narrator(
        view_of(deal.record.replay(), None), names.at_table(deal.people, deal.lineup, markdown=markdown), spoken
    )


def deal_parts(deal: PastDeal, spoken: bool) -> list[Part | None]:
    say = narrator(deal, spoken)
    told = [how_it_ended(deal.story), dotted([say.bids(), say.doubles()]), dotted([say.contract(), say.trump()])]
    return [
        lines(f"**{title(deal)}** · {say.outcome()}", small(*told, *say.hands())),
        Download(deal.filename, deal.to_file()),
        row(
            buttons.review(*deal.key) if say.view.turns else None,
            Button(_("Verify"), ids.VerifyId("open", *deal.key)),
        ),
    ]


def proof_screen(deal: PastDeal, noted_seal: str | None, spoken: bool) -> Screen:
    """The seal is worked out from the seed, so only a seal that the player kept can show that the seed was changed."""
    seal, seed, salt = deal.shuffle
    if deal.shuffle.deals(deal.record.hands):
        cards = "✅ " + _("This seed and salt deal exactly the cards that were played.")
    else:
        cards = "❌ " + _("This seed and salt do not deal the cards that were played.")
    if noted_seal is None:
        sealed = "🔎 " + _("Compare this seal with the one shown before the deal. If they match, the seed was kept.")
    elif noted_seal == seal:
        sealed = "✅ " + _("The seal you noted is this seed's, so the seed was not changed.")
    else:
        sealed = "⚠️ " + _(
            "The seal you noted is not this seed's. If it was shown for this very deal, the seed was changed."
        )
    if deal.day:
        choice = _("Nobody cuts a daily deal, so a dishonest host could have chosen it.")
    else:
        choice = _(
            "To be sure that nobody chose the deal, be the last to cut it, under Menu, and find your word in the salt."
        )
    return screen(
        lines("### " + dotted([_("The shuffle"), title(deal)]), cards, sealed),
        lines(
            "🔒 " + _("Seal: {commitment}").format(commitment=f"`{seal}`"),
            "🔓 " + _("Seed: {seed}").format(seed=f"`{seed}`"),
            "🧂 " + _("Salt: {salt}").format(salt=f"`{salt}`"),
            small(*narrator(deal, spoken).hands()),
        ),
        lines(
            "**" + _("What this does not prove") + "**",
            _("The machine that runs the bot knows every card, so its host could look."),
            choice,
            _("This is the bot checking itself. To check it yourself, give this file to `twentynine replay`."),
        ),
        Download(deal.filename, deal.to_file()),
    )
