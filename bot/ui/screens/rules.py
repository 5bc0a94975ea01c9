"""The rules of one table's game."""

from bot.engine import Rules
from bot.engine.match import ONE_DEAL
from bot.i18n import _
from bot.tables.spec import Options
from bot.ui.ids import RulesId
from bot.ui.screen import Button, Screen, dotted, lines, row, screen, small
from bot.ui.words import house_rules
from bot.ui.words.cards import ranks_reminder
from bot.ui.words.clipping import clipped
from bot.ui.words.house_rules import AUCTION, CARDS, PAIR, SCORE, TOPICS, TRICKS, WORDINGS, Topic

_HOUSE_RULES_BYTES = 600


def rules_in_brief(chosen: Options, table_id: int = 0, *, just_ended: bool = False) -> Screen:
    """Five lines, and the names of any house rules."""
    rules = chosen.rules

    def about(*switches: str) -> str:
        return " ".join(house_rules.line(rules, switch) for switch in switches)

    five = (
        f"{ranks_reminder()}.",
        f"{_opening(AUCTION)} {about('min_bid')}",
        about("trump_choice", "must_ask"),
        _opening(TRICKS if rules.pair == "off" else PAIR),
        f"{about('stakes', 'scoring')} {_match(chosen)}",
    )
    changed = clipped(dotted(house_rules.changed_switches(rules)), _HOUSE_RULES_BYTES)
    return screen(
        _heading(rules, just_ended),
        lines(*(f"- {each}" for each in five), small(changed)),
        row(Button(_("All the rules"), RulesId("all", table_id))),
    )


def rules_screen(chosen: Options, *, just_ended: bool = False) -> Screen:
    rules = chosen.rules
    told = {topic: _sentences_of(rules, topic) for topic in TOPICS}
    told[CARDS].insert(1, f"{ranks_reminder()}.")
    told[TRICKS].insert(0, _who_leads(rules))
    told[SCORE].append(_match(chosen))
    return screen(
        _heading(rules, just_ended),
        *(lines(f"**{_(topic.title)}**", " ".join(sentences)) for topic, sentences in told.items() if sentences),
    )


def _heading(rules: Rules, just_ended: bool) -> str:
    named_for_game = rules.preset() == "twenty_eight"
    return lines(
        "### " + dotted([house_rules.game_of(rules), None if named_for_game else house_rules.name_of(rules)]),
        small(_("As in the match that has just ended here.")) if just_ended else None,
    )


def _match(chosen: Options) -> str:
    goal, deals = chosen.goal, chosen.deals
    if (deals or goal) == ONE_DEAL:
        return _("One deal decides the match.")
    if deals:
        return _("The side that is ahead after {count} scored deals wins. A tie plays one more.").format(count=deals)
    return _("A side wins when it reaches +{goal}, or the other falls to −{goal}.").format(goal=goal)


def _opening(topic: Topic) -> str:
    assert topic.opening is not None
    return _(topic.opening)


def _who_leads(rules: Rules) -> str:
    if rules.single_hand:
        return _("The player after the dealer leads, or whoever plays a single hand. Then each trick's winner leads.")
    return _("The player after the dealer leads, and then whoever wins a trick.")


def _sentences_of(rules: Rules, topic: Topic) -> list[str]:
    if topic is PAIR and rules.pair == "off":
        return []
    switches = [switch for switch in TOPICS[topic] if not WORDINGS[switch].extra or switch in rules.house_rules()]
    return ([_(topic.opening)] if topic.opening else []) + [house_rules.line(rules, switch) for switch in switches]
