"""The rules of one table's game."""

from bot.engine import STANDARD, Rules
from bot.engine.match import ONE_DEAL
from bot.i18n import _
from bot.ui.screen import Screen, lines, screen
from bot.ui.words import house_rules
from bot.ui.words.cards import ranks_reminder

# Switches that add something to the game. There is no need to say that they are off.
_EXTRAS = {"doubling", "seventh_card", "no_trump", "single_hand", "void_deals"}


def rules_screen(rules: Rules, goal: int = 6, deals: int | None = None) -> Screen:
    def section(title: str, opening: str, *switches: str) -> str:
        told = [each for each in switches if each not in _EXTRAS or getattr(rules, each) != getattr(STANDARD, each)]
        return lines(f"**{title}**", " ".join([opening, *(house_rules.line(rules, switch) for switch in told)]))

    pair = _("The king and queen of trump in one hand lower the target by 4 for declarers, or raise it for defenders.")
    match = _("A side wins when it reaches +{goal}, or the other falls to −{goal}.").format(goal=goal)
    if deals:
        match = _("The side that is ahead after {count} scored deals wins. A tie plays one more.").format(count=deals)
    return screen(
        f"### {_('Twenty-Nine')} · {house_rules.name_of(rules)}",
        section(
            _("The cards"),
            _("Four play, in two sides, with 32 cards.") + f" {ranks_reminder()}.",
            "last_trick_point",
            "direction",
        ),
        section(
            _("Auction"),
            _("On your first four cards, bid the points your side will take, or pass for good."),
            *("min_bid", "auction", "all_pass", "void_deals"),
        ),
        section(
            _("Hidden trump"),
            _("The highest bidder, the declarer, chooses trump in secret. Then all get four more cards."),
            *("trump_choice", "seventh_card", "no_trump", "doubling", "single_hand"),
        ),
        section(
            _("Tricks"),
            _(
                "The player after the dealer leads, and then whoever wins a trick. Follow suit if you can. "
                "The highest card of the suit led wins, but once trump is revealed the highest trump does."
            ),
            *("must_ask", "asker_plays", "early_trumps", "lead_ban", "unrevealed"),
        ),
        None if rules.pair == "off" else section(_("Pair"), pair, "pair", "pair_limits"),
        section(_("Score"), _("The declarers win the deal if their points reach the target."), "scoring")
        + " "
        + (_("One deal decides the match.") if (deals or goal) == ONE_DEAL else match),
    )
