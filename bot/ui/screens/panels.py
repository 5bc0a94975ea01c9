"""The private panels: a lobby's options, a server's configuration and a player's own settings."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from discord import ButtonStyle

from bot.ai.cast import LINEUPS
from bot.engine.match import GOALS
from bot.engine.rules import spelling
from bot.i18n import LANGUAGES, N_, _
from bot.people import Preferences
from bot.server_config import LONGEST_CLOCK, SHORTEST_CLOCK, ServerConfig
from bot.tables.spec import Options
from bot.tables.view import TableView
from bot.ui import ids
from bot.ui.screen import (
    Button,
    ChannelSelect,
    MemberSelect,
    Option,
    Part,
    Picker,
    Screen,
    Select,
    dotted,
    lines,
    row,
    screen,
    small,
)
from bot.ui.screens import buttons
from bot.ui.screens.ladder import ladder_button
from bot.ui.screens.lobby import headline
from bot.ui.screens.rules_editor import FIRST_PAGE, rules_menus, topic_page
from bot.ui.words import house_rules, names, options
from bot.ui.words.clipping import clipped
from bot.ui.words.house_rules import WORDINGS

T = TypeVar("T")
MenuIds = Callable[[str], ids.ControlId]  # from a menu's action to its id

GUESTS = "guests"  # a page of a lobby's options
CLOCKS = (30, 60, 90, 180, 600, 3600, 8 * 3600, 24 * 3600, 72 * 3600)
LANGUAGE_CHOICES = (None, *LANGUAGES)
LENGTHS: dict[str, tuple[int, int | None]] = {  # a goal, or a number of deals
    **{str(goal): (goal, None) for goal in GOALS},
    **{f"deals {deals}": (GOALS[0], deals) for deals in (4, 8, 12, 16)},
}
YES_NO = (True, False)
PINGS: dict[bool | str, str] = {
    True: N_("Ping me when I am slow"),
    "dm": N_("Ping me by DM in slow games"),
    False: N_("Never ping me"),
}
ORDERS = {
    "high_first": N_("Cards by suit, high to low"),
    "low_first": N_("Cards by suit, low to high"),
    "dealt": N_("Cards in the order dealt"),
}


def lobby_options(table: TableView, page: str | None = None) -> Screen:
    """`page` is `GUESTS`, or a switch, or anything else for the first."""

    def menu_id(action: str) -> ids.ControlId:
        return ids.OptionsId(action, table.id)

    here = (*table.people, *table.line)
    guests = tuple(Option(names.plain(each, here), str(each.id)) for each in here if each and each != table.host)
    if page in WORDINGS:
        return topic_page(table.options.rules, menu_id, page, buttons.start(table))
    if page == GUESTS:
        return screen(
            "### " + _("Guests"),
            MemberSelect(menu_id("invite"), _("Invite members…"), table.invited)
            if table.options.invited_only
            else None,
            Select(menu_id("remove"), _("Remove a guest…"), guests) if guests else None,
            row(Button(_("Back"), menu_id(FIRST_PAGE)), buttons.start(table)),
        )
    chosen = table.options
    clocks = {f"seconds {each}": each for each in sorted({SHORTEST_CLOCK, *CLOCKS, chosen.clock})}  # a bare 15 is a bid
    return screen(
        lines("### " + _("Options"), headline(table)),
        *rules_menus(chosen.rules, menu_id),
        _length_menu(menu_id, chosen),
        _menu(menu_id("clock"), clocks, f"seconds {chosen.clock}", lambda each: options.turn_clock(clocks[each])),
        _level_menu(menu_id, chosen),
        _rated_menu(menu_id, chosen),
        _menu(menu_id("every_card"), YES_NO, chosen.every_card, options.every_card) if chosen.show_points else None,
        _menu(
            menu_id("invited_only"),
            YES_NO,
            chosen.invited_only,
            lambda yes: _("By invitation") if yes else _("Open to all"),
        ),
        row(buttons.start(table), Button(_("Guests"), menu_id(GUESTS)) if guests or chosen.invited_only else None),
    )


def practice_options(chosen: Options, page: str | None, *, replaces: bool) -> Screen:
    """`replaces` is whether the reader has an unrated match in progress."""
    menu_id = ids.PracticeId
    start = Button(_("Start"), menu_id("start"), ButtonStyle.success)
    if page in WORDINGS:
        return topic_page(chosen.rules, menu_id, page)
    return screen(
        lines("### " + _("Practice options"), small(_("They are remembered for next time."))),
        _rated_menu(menu_id, chosen),
        _level_menu(menu_id, chosen),
        _length_menu(menu_id, chosen),
        *rules_menus(chosen.rules, menu_id),
        small(_("A new match takes the place of your unrated one.")) if replaces else None,
        row(start, ladder_button(at_table=False)),
    )


def server_config(
    config: ServerConfig, page: str | None = None, warnings: Iterable[str] = (), *, in_server: bool = True
) -> Screen:
    if page in WORDINGS:
        return topic_page(config.rules, ids.ConfigId, page)
    menu_id, usual = ids.ConfigId, config.nearest_clock(config.clock)
    limited = (config.shortest_clock, config.longest_clock) != (SHORTEST_CLOCK, LONGEST_CLOCK)
    clocks = sorted({usual, *map(config.nearest_clock, CLOCKS)})
    return screen(
        lines(
            "### " + (_("This server's settings") if in_server else _("This conversation's settings")),
            _("New tables start with these. A table that is open keeps its own."),
            f"**{house_rules.name_of(config.rules)}**",
            small(clipped(dotted(house_rules.changed_switches(config.rules)), 240)),
        ),
        *rules_menus(config.rules, menu_id, described=False),  # there is no room
        _menu(menu_id("clock"), clocks, usual, options.turn_clock),
        small(options.clock_limits(config.shortest_clock, config.longest_clock)) if limited else None,
        _menu(menu_id("pace"), options.PACES, config.pace, lambda pace: _(options.PACES[pace])),
        _menu(menu_id("show_points"), YES_NO, config.show_points, options.points_shown),
        None if config.reactions else small(options.reactions(False)),
        _language_menu(
            menu_id("language"),
            config.language,
            _("Automatic language") if in_server else _("The host's language"),
        ),
        ChannelSelect(menu_id("channels"), _("Tables in any channel"), config.channels) if in_server else None,
        *(_event_settings(config, warnings) if in_server else ()),
        row(Button(_("Calendar"), ids.RoutineId("calendar")), Button(_("New season…"), menu_id("season"))),
    )


def personal_settings(chosen: Preferences) -> Screen:
    menu_id, dm_closed = ids.SettingsId, chosen.pings == "dm_closed"

    def either(field: str, yes: str, no: str) -> Select:
        return _menu(menu_id(field), YES_NO, getattr(chosen, field), lambda value: yes if value else no)

    return screen(
        lines("### " + _("Your settings"), small(_("They are yours in every server, from your next tap."))),
        _language_menu(menu_id("language"), chosen.language, _("My Discord language")),
        either("four_colour", _("Four-colour deck"), _("Red and black deck")),
        _menu(menu_id("order"), ORDERS, str(chosen.order), lambda order: _(ORDERS[order])),
        either("spoken_cards", _("Cards for a screen reader"), _("Cards as symbols")),
        either("auto_play", _("Forced moves are automatic"), _("I tap every move myself")),
        either("ask_double", _("Ask me about doubles"), _("I never double")),
        either("ask_second_bid", _("Ask me about a second bid"), _("I never make a second bid")),
        either("ask_single", _("Ask me about a single hand"), _("I never play a single hand")),
        _menu(menu_id("pings"), PINGS, dm_closed or chosen.pings, lambda each: _(PINGS[each])),
        small(_("Discord refused my DM to you. Allow DMs from me, then choose them again.")) if dm_closed else None,
        either("calls", _("Tell me who is looking"), _("Do not tell me who is looking")),
        _menu(menu_id("reactions"), YES_NO, chosen.reactions, options.reactions),
        row(buttons.privacy()),
    )


def _event_settings(config: ServerConfig, warnings: Iterable[str]) -> list[Part | None]:
    reach = _("Keep Play now in this server") if config.strangers else _("Open Play now to strangers")
    return [
        row(Button(f"🌍 {reach}", ids.ConfigId(f"strangers {spelling(not config.strangers)}"))),
        small(_("The role for an event's winners")),
        Picker(ids.ConfigId("champion_role"), _("No role"), "role", config.champion_role),
        lines(small(config.time_zone and _("Time zone: {zone}").format(zone=f"`{config.time_zone}`")), *warnings),
    ]


def _length_menu(menu_id: MenuIds, chosen: Options) -> Select:
    length = f"deals {chosen.deals}" if chosen.deals else str(chosen.goal)
    lengths = LENGTHS | {length: (chosen.goal, chosen.deals)}
    return _menu(menu_id("goal"), lengths, length, lambda each: options.match_length(*lengths[each]))


def _level_menu(menu_id: MenuIds, chosen: Options) -> Select:
    levels = tuple(
        Option(options.level_name(each), each, options.level_line(each), each is chosen.level)
        for each in LINEUPS.values()
    )
    return Select(menu_id("level"), options.level_name(chosen.level), levels)


def _rated_menu(menu_id: MenuIds, chosen: Options) -> Select:
    return _menu(menu_id("rated"), YES_NO, chosen.rated, lambda yes: _("Rated") if yes else _("Unrated, with hints"))


def _language_menu(menu_id: ids.ControlId, chosen: str | None, automatic: str) -> Select:
    return _menu(menu_id, LANGUAGE_CHOICES, chosen, lambda language: LANGUAGES[language] if language else automatic)


def _menu(menu_id: ids.ControlId, values: Iterable[T], chosen: T, label: Callable[[T], str]) -> Select:
    choices = tuple(Option(label(value), spelling(value), chosen=value == chosen) for value in values)
    return Select(menu_id, label(chosen), choices)
