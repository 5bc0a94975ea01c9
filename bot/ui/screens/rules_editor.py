"""Menus that change a set of rules, shared by a lobby's options and a server's."""

from collections.abc import Callable

from bot.engine import Malformed, Rules, parse_rules
from bot.engine.rules import SWITCHES, spelling
from bot.i18n import N_, Refusal, _
from bot.ui.ids import ControlId
from bot.ui.screen import Option, Select
from bot.ui.words import house_rules
from bot.ui.words.house_rules import PRESET_NAMES, WORDINGS

PICK_SWITCH = "switch"


def editor(rules: Rules, menu_id: Callable[[str], ControlId], editing: str | None) -> list[Select]:
    """A menu of presets, one of switches, and one of the values of the switch being edited."""
    presets = tuple(
        Option(_(label), preset, _(line), preset == rules.preset()) for preset, (label, line) in PRESET_NAMES.items()
    )
    switches = tuple(
        Option(_(wording.title), switch, house_rules.line(rules, switch), switch == editing)
        for switch, wording in WORDINGS.items()
    )
    menus = [
        Select(menu_id("preset"), _("Start from a preset…"), presets),
        Select(menu_id(PICK_SWITCH), _("Change a house rule…"), switches),
    ]
    if editing in WORDINGS:
        values = tuple(
            Option(_(label), spelling(value), _(line), value == getattr(rules, editing))
            for value, (label, line) in WORDINGS[editing].values.items()
        )
        menus.append(Select(menu_id(f"rule {editing}"), _(WORDINGS[editing].title), values))
    return menus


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
