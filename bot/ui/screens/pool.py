"""Play now: waiting for players, confirming a table, and the choices that go with it."""

from collections.abc import Mapping, Sequence

from discord import ButtonStyle

from bot.engine import PRESETS
from bot.features.pool import terms
from bot.features.pool.use_cases import FoundTable, Looking, Waiting
from bot.i18n import _, ngettext
from bot.people import Person, Preferences
from bot.ui import ids
from bot.ui.screen import Button, Option, Part, Picker, Screen, Select, dotted, lines, row, rows, screen, small
from bot.ui.screens.buttons import play_now, practice
from bot.ui.words import house_rules, names, options
from bot.ui.words.links import link

_LOBBIES_LISTED, _PEOPLE_NAMED = 3, 5


def _button(label: str, action: ids.PoolAction, style: ButtonStyle = ButtonStyle.secondary) -> Button:
    return Button(label, ids.PoolId(action), style)


def _ago(when: float) -> str:
    return f"<t:{when:.0f}:R>"


def _preset_name(preset: str | None) -> str:
    return _(house_rules.PRESET_NAMES[preset][0]) if preset in PRESETS and preset else _("Any rules")


def _terms(preset: str | None) -> str:
    length, clock = options.match_length(0, terms.DEALS), options.turn_clock(terms.CLOCK_SECONDS)
    return dotted([_preset_name(preset), length, clock, _("rated if each side has a person")])


def which_rules() -> Screen:
    """Asked once."""
    presets = [Button(_preset_name(each), ids.PoolRulesId(each)) for each in house_rules.USUAL_PRESETS]
    return screen(
        lines("### " + _("Which rules will you play?"), small(_terms(None), _("I will remember your choice."))),
        row(Button(_preset_name(None), ids.PoolRulesId(terms.ANY), ButtonStyle.primary)),
        *rows(presets, 2),
    )


def waiting_screen(waiting: Waiting | None, *, offers_strangers: bool) -> Screen:
    if waiting is None:
        return screen(_("You are no longer looking for players."), row(play_now()))
    if waiting.found:
        return _found_screen(waiting.found)
    entry, computers = waiting.entry, _button(_("Start with computers"), "computers", ButtonStyle.success)
    count = ngettext(
        "{count} person is waiting. The first came {when}.",
        "{count} people are waiting. The first came {when}.",
        waiting.people,
    )
    status = count.format(count=waiting.people, when=_ago(waiting.longest_since))
    awaits_friend = entry.partner_id is not None and waiting.partner is None
    partner = _("Your partner is {name}.").format(name=names.escaped(waiting.partner)) if waiting.partner else None
    lapses = _("Your place lapses {when}.").format(when=_ago(entry.tapped_at + terms.PLACE_SECONDS))
    return screen(
        lines(
            "### 🔎 " + _("Looking for players"),
            _("Waiting for {name} to accept.").format(name=f"<@{entry.partner_id}>") if awaits_friend else status,
            partner,
            small(_terms(waiting.preset), lapses),
        ),
        row(_button(_("Keep looking"), "wait"), _button(_("Cancel"), "cancel")),
        row(practice(), _button(_("Options"), "choices")),
        row(
            _button(_("Look alone"), "alone") if awaits_friend else None,
            computers if waiting.may_have_computers else None,
        ),
        row(_button(_("Look in other servers too"), "strangers", ButtonStyle.primary)) if offers_strangers else None,
    )


def _found_screen(found: FoundTable) -> Screen:
    chosen, computers = found.options, 4 - found.people
    facts = [house_rules.name_of(chosen.rules), options.match_length(0, chosen.deals), options.rated(chosen.rated)]
    company = ngettext("{count} computer fills the table.", "{count} computers fill the table.", computers)
    ready = _("{ready} of {people} are ready. Those who are not lose their place {when}.")
    return screen(
        lines(
            "### 🃏 " + _("A table is ready"),
            ready.format(ready=found.ready, people=found.people, when=_ago(found.closes_at)),
            company.format(count=computers) if computers else None,
            small(
                dotted([*facts, options.turn_clock(chosen.clock)]),
                _("It has players from elsewhere, and counts on the board for everyone.")
                if found.with_strangers
                else None,
            ),
        ),
        row(
            _button("✅ " + _("Ready") if found.is_ready else _("Ready"), "ready", ButtonStyle.success),
            _button(_("Cancel"), "cancel"),
        ),
        row(_button(_("Keep looking"), "wait")) if computers and not found.is_ready else None,
    )


def consent(alias: str) -> Screen:
    seen = _("Players in other servers will see you as **{name}**, with your rating on the board for everyone.")
    unseen = _("They never see your server, your account or your picture, and nobody can send you any text.")
    return screen(
        lines("### " + _("Play with strangers?"), seen.format(name=alias), unseen),
        row(_button(_("Agree"), "agree", ButtonStyle.success), _button(_("Not now"), "choices")),
    )


def choices(chosen: Preferences, username: str, blocked: int, *, strangers_allowed: bool, in_company: bool) -> Screen:
    """`in_company` is whether a friend could be in this place."""
    presets = tuple(
        Option(_preset_name(each), each, chosen=each == chosen.pool_preset)
        for each in (terms.ANY, *house_rules.USUAL_PRESETS)
    )
    name = names.as_text(username) if chosen.own_name else chosen.alias
    known_as = _("Strangers see you as **{name}**.").format(name=name)
    switch = _button(_("Use a drawn name"), "alias") if chosen.own_name else _button(_("Use my username"), "username")
    elsewhere: list[Part | None] = [
        known_as if chosen.strangers else None,
        row(switch, _button(_("No strangers"), "withdraw")) if chosen.strangers else None,
        row(_button(_("Look in other servers too"), "strangers"))
        if strangers_allowed and not chosen.strangers
        else None,
    ]
    return screen(
        "### " + _("Play now"),
        Select(ids.PoolId("rules"), _("Rules"), presets),
        partner_picker() if in_company else None,
        row(tell_me(chosen)),
        *elsewhere,
        row(_button(_("Unblock everyone ({count})").format(count=blocked), "unblock")) if blocked else None,
    )


def which_friend(preset: str | None) -> Screen:
    return screen(lines("### " + _("Play now as a pair"), small(_terms(preset))), partner_picker())


def partner_picker() -> Picker:
    return Picker(ids.PoolId("partner"), _("Play with a friend as my partner…"), "user")


def tell_me(chosen: Preferences) -> Button:
    if chosen.calls:
        return _button("🔕 " + _("Stop telling me who is looking"), "quiet")
    return _button("🔔 " + _("Tell me who is looking"), "tell")


def invitation(inviter: Person, friend_id: int, preset: str | None) -> Screen:
    text = _("{mention}, {name} asks you to be their partner in a match.")
    accept = Button(_("Accept"), ids.PoolPartnerId("accept", inviter.id), ButtonStyle.success)
    shown = lines(text.format(mention=f"<@{friend_id}>", name=names.escaped(inviter)), small(_terms(preset)))
    return screen(shown, row(accept))._replace(pings=(friend_id,))


def call_for_players(caller: Person, user_ids: Sequence[int]) -> Screen:
    text = "📣 " + _("{name} is looking for players.").format(name=names.escaped(caller))
    shown = screen(lines(text, " ".join(f"<@{each}>" for each in user_ids)), row(play_now()))
    return shown._replace(pings=tuple(user_ids))


def who_is_looking(looking: Looking) -> list[Part | None]:
    """For the panel: each is a tap to join."""
    parts: list[Part | None] = []
    if looking.people:
        named = ", ".join(map(names.escaped, looking.people[:_PEOPLE_NAMED]))
        more = f" +{len(looking.people) - _PEOPLE_NAMED}" if len(looking.people) > _PEOPLE_NAMED else ""
        parts += [
            "🔎 " + _("Looking for players: {names}").format(names=named + more),
            row(_button(_("Join them"), "join them", ButtonStyle.success)),
        ]
    for table, display in looking.lobbies[:_LOBBIES_LISTED]:
        seated = ", ".join(names.escaped(each, table.people) for each in table.people if each)
        chosen = table.options
        terms_of = dotted(
            [
                house_rules.name_of(chosen.rules),
                options.match_length(chosen.goal, chosen.deals),
                options.turn_clock(chosen.clock),
                options.rated(chosen.rated),
            ]
        )
        join = Button(_("Join"), ids.OpenLobbyId("sit", table.id, round(1000 * looking.at)), ButtonStyle.success)
        parts += [lines(dotted([link(display), seated]), small(terms_of)), row(join)]
    return parts


def whom_to_block(table_id: int, others: Mapping[int, Person]) -> Screen:
    if not others:
        return screen(_("You played that match with computers alone."))
    people = tuple(others.values())
    menu = tuple(Option(names.plain(person, people), str(seat)) for seat, person in others.items())
    return screen(
        _("Play now will never seat you with someone whom you block. They are not told."),
        Select(ids.BlockId("seat", table_id), _("Block a player…"), menu),
    )


def blocked(person: Person) -> Screen:
    return screen("✅ " + _("You will not be seated with {name} again.").format(name=names.escaped(person)))
