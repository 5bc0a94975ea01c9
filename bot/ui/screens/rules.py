"""The rules of one table's game."""

from bot.engine import Rules
from bot.engine.match import ONE_DEAL
from bot.i18n import _
from bot.ui.screen import Screen, dotted, lines, screen, small
from bot.ui.words import house_rules
from bot.ui.words.cards import ranks_reminder
from bot.ui.words.house_rules import CARDS, PAIR, SCORE, TOPICS, TRICKS, WORDINGS, Topic


def rules_screen(rules: Rules, goal: int = 6, deals: int | None = None, *, just_ended: bool = False) -> Screen:
    match = _("A side wins when it reaches +{goal}, or the other falls to −{goal}.").format(goal=goal)
    if deals:
        match = _("The side that is ahead after {count} scored deals wins. A tie plays one more.").format(count=deals)
    told = {topic: _sentences_of(rules, topic) for topic in TOPICS}
    told[CARDS].insert(1, f"{ranks_reminder()}.")
    told[TRICKS].insert(0, _who_leads(rules))
    told[SCORE].append(_("One deal decides the match.") if (deals or goal) == ONE_DEAL else match)
    named_for_game = rules.preset() == "twenty_eight"
    return screen(
        "### " + dotted([house_rules.game_of(rules), None if named_for_game else house_rules.name_of(rules)]),
        small(_("As in the match that has just ended here.")) if just_ended else None,
        *(lines(f"**{_(topic.title)}**", " ".join(sentences)) for topic, sentences in told.items() if sentences),
    )


def _who_leads(rules: Rules) -> str:
    if rules.single_hand:
        return _("The player after the dealer leads, or whoever plays a single hand. Then each trick's winner leads.")
    return _("The player after the dealer leads, and then whoever wins a trick.")


def _sentences_of(rules: Rules, topic: Topic) -> list[str]:
    if topic is PAIR and rules.pair == "off":
        return []
    switches = [switch for switch in TOPICS[topic] if not WORDINGS[switch].extra or switch in rules.house_rules()]
    return ([_(topic.opening)] if topic.opening else []) + [house_rules.line(rules, switch) for switch in switches]
