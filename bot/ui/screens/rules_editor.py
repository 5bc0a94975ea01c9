"""Menus that change a set of rules, shared by a lobby's options and a server's."""

from collections.abc import Callable
from textwrap import shorten

from bot.engine import Malformed, Rules, parse_rules
from bot.engine.rules import SWITCHES, spelling
from bot.i18n import N_, Refusal, _
from bot.ui.ids import ControlId
from bot.ui.screen import Option, Select
from bot.ui.words.house_rules import PRESET_NAMES, TOPICS, WORDINGS

PICK_SWITCH = "switch"


def editor(rules: Rules, menu_id: Callable[[str], ControlId], editing: str | None) -> list[Select]:
    """A menu of presets, one of topics, and one for each switch of the topic that `editing` belongs to.

    A topic goes by the name of its first switch, so the name of any switch opens the page that it is on.
    """
    presets = tuple(
        Option(_(label), preset, _(line), preset == rules.preset()) for preset, (label, line) in PRESET_NAMES.items()
    )
    topics = tuple(
        Option(_(topic.title), switches[0], _contents(switches), editing in switches)
        for topic, switches in TOPICS.items()
    )
    page = TOPICS[WORDINGS[editing].topic] if editing in WORDINGS else ()
    return [
        Select(menu_id("preset"), _("Start from a preset…"), presets),
        Select(menu_id(PICK_SWITCH), _("Change a house rule…"), topics),
        *(_values_menu(rules, switch, menu_id(f"rule {switch}")) for switch in page),
    ]


def _contents(switches: tuple[str, ...]) -> str:
    return shorten(" · ".join(_(WORDINGS[switch].title) for switch in switches), 100, placeholder="…")


def _values_menu(rules: Rules, switch: str, menu_id: ControlId) -> Select:
    """Each label names the switch, because a closed menu shows only the label that is chosen."""
    title = _(WORDINGS[switch].title)
    values = tuple(
        Option(f"{title}: {_(label)}", spelling(value), _(line), value == getattr(rules, switch))
        for value, (label, line) in WORDINGS[switch].values.items()
    )
    return Select(menu_id, title, values)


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
