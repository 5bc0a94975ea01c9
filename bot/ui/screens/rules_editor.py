"""Menus that change a set of rules, shared by a lobby's options and a server's."""

from collections.abc import Callable, Iterable
from textwrap import shorten

from bot.engine import Malformed, Rules, parse_rules
from bot.engine.rules import SWITCHES, spelling
from bot.i18n import N_, Refusal, _
from bot.ui.ids import ControlId
from bot.ui.screen import Button, Option, Screen, Select, row, screen, small
from bot.ui.words import house_rules
from bot.ui.words.house_rules import CARDS, PRESET_NAMES, TOPICS, USUAL_PRESETS, WORDINGS

PICK_SWITCH = "switch"
FIRST_PAGE = "first page"


def rules_menus(rules: Rules, menu_id: Callable[[str], ControlId], *, described: bool = True) -> list[Select]:
    """For a panel's first page: the presets, and the topics that lead to the other pages."""
    usual = (each for each in PRESET_NAMES if each in USUAL_PRESETS or each == rules.preset())
    return [_presets_menu(rules, menu_id, usual, described=described), _topics_menu(menu_id, None)]


def topic_page(rules: Rules, menu_id: Callable[[str], ControlId], switch: str, *buttons: Button) -> Screen:
    """A menu for each switch of this one's topic. Beside a panel's other menus they would overflow a message."""
    return screen(
        "### " + house_rules.name_of(rules),
        _presets_menu(rules, menu_id, PRESET_NAMES) if WORDINGS[switch].topic is CARDS else None,
        _topics_menu(menu_id, switch),
        *(
            part
            for each in TOPICS[WORDINGS[switch].topic]
            for part in _switch_parts(rules, each, menu_id(f"rule {each}"))
        ),
        row(Button(_("Back"), menu_id(FIRST_PAGE)), *buttons),
    )


def _presets_menu(
    rules: Rules, menu_id: Callable[[str], ControlId], presets: Iterable[str], *, described: bool = False
) -> Select:
    choices = tuple(
        Option(_(PRESET_NAMES[each][0]), each, _(PRESET_NAMES[each][1]) if described else None, each == rules.preset())
        for each in presets
    )
    return Select(menu_id("preset"), _("Start from a preset…"), choices)


def _topics_menu(menu_id: Callable[[str], ControlId], shown: str | None) -> Select:
    """A topic goes by the name of its first switch, so the name of any switch opens the page that it is on."""
    topics = tuple(
        Option(_(topic.title), switches[0], _contents(switches) if shown else None, shown in switches)
        for topic, switches in TOPICS.items()
    )
    return Select(menu_id(PICK_SWITCH), _("Change a house rule…"), topics)


def _contents(switches: tuple[str, ...]) -> str:
    return shorten(" · ".join(_(WORDINGS[switch].title) for switch in switches), 100, placeholder="…")


def _switch_parts(rules: Rules, switch: str, menu_id: ControlId) -> tuple[str, Select]:
    """Its title stands above its menu, since a phone cuts off a label that holds both."""
    values = tuple(
        Option(_(label), spelling(value), _(line), value == getattr(rules, switch))
        for value, (label, line) in WORDINGS[switch].values.items()
    )
    title = _(WORDINGS[switch].title)
    return small(title), Select(menu_id, title, values)


def edited(rules: Rules, action: str, value: str) -> Rules:
    """The rules after a pick from the menu of presets or of a switch's values."""
    switch = action.removeprefix("rule ")
    try:
        return parse_rules(value) if action == "preset" else rules.with_switches({switch: value})
    except Malformed:
        allowed = PRESET_NAMES if action == "preset" else SWITCHES.get(switch, SWITCHES)
        raise not_allowed(*map(spelling, allowed)) from None


def not_allowed(*allowed: object) -> Refusal:
    return Refusal(N_("That is not allowed. Choose one of: {allowed}."), allowed=", ".join(f"`{x}`" for x in allowed))
