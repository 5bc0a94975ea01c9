import json
import re

import pytest
import simcord.interactions

from bot.engine import STANDARD
from bot.engine.rules import SWITCHES
from bot.i18n import LANGUAGES, catalogue, speaking
from bot.tables.spec import Options
from bot.ui.screens.help import COMMANDS
from bot.ui.screens.rules import rules_screen
from bot.ui.words import house_rules
from tests.openapi import check_requests
from tests.simulation import BUTTON, TEXT, answer, components, text

SELECT = 3
LONGEST_NAMES = ["*_" * 15 + str(number) for number in range(4)]  # escaping doubles them
TABLE_COMMANDS = {"start", "hand", "leave"}


@pytest.fixture
def locales(monkeypatch):
    """The languages that Discord says the member and the server use."""
    chosen, build = {}, simcord.interactions.base_payload

    def with_locales(*args, **options):
        record, payload = build(*args, **options)
        return record, payload | chosen

    monkeypatch.setattr(simcord.interactions, "base_payload", with_locales)
    return chosen


def shown_texts(value):
    """All that a reader meets in a request's body."""
    if isinstance(value, dict):
        for key, each in value.items():
            readable = key in ("content", "label", "description", "placeholder") and isinstance(each, str)
            yield from [each] if readable else shown_texts(each)
    elif isinstance(value, list):
        for each in value:
            yield from shown_texts(each)


def count_components(parts):
    nested = (part.get("components", []) + ([part["accessory"]] if "accessory" in part else []) for part in parts)
    return len(parts) + sum(map(count_components, nested))


async def visit_every_screen(server, member):
    """Run each command, and on whatever it shows use each kind of button and menu once."""
    seen = set()

    async def explore(message):
        while message and (fresh := [c for c in components(message, BUTTON, SELECT) if kind(c) not in seen]):
            control = fresh[0]
            seen.add(kind(control))
            if control.get("disabled") or re.search(
                ":(play|table|settings|config|panel):|:start|erase", control["custom_id"]
            ):
                continue
            values = [control["options"][-1]["value"]] if control["type"] == SELECT else []
            result = await server.forge(member, message, control["custom_id"], *values)
            if result.response and result.response.id != message.id:
                await explore(result.response)

    def kind(control):
        return re.sub(r"[\d.]+:", "", control["custom_id"])

    names = {name for listed in COMMANDS.values() for name in listed} - TABLE_COMMANDS
    names |= {"config", "event export", "mod log"}
    for name in sorted(names, key=lambda name: (name == "config", name)):
        await explore((await server.command(member, name)).response)
    for action in ("options", "games"):
        await explore(
            (
                await server.forge(
                    member, server.table(), f"29:{'practice' if action == 'options' else 'panel'}::{action}"
                )
            ).response
        )
    await explore((await server.new_season(member)).response)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("preset", ["bangladesh", "twenty_eight"])
async def test_a_match_and_every_screen_in_each_language(server, language, preset):
    server.people[:4] = [server.member(f"u{n}", name, manage_guild=True) for n, name in enumerate(LONGEST_NAMES)]
    server.host = server.people[0]
    await server.command(server.host, "config", language=language)
    for member in server.people:
        await server.choose(member, language=language)
    start = len(server.env.http_requests)

    await server.start(people=2, preset=preset, rated=language != "bn")
    await server.tap(server.bystander, "hand")
    await server.env.advance_time(50)
    member, hand = await server.on_turn()
    if not server.state.options.rated:
        await server.tap(member, "ask", hand)
    await server.play(choose=lambda offered: offered[0])
    await server.finish()
    if preset == "bangladesh":
        await visit_every_screen(server, server.host)

    requests = server.env.http_requests[start:]
    for request in requests:
        body = (request.json or {}).get("data") or request.json or {}
        parts = body.get("components", [])
        assert count_components(parts) <= 40
        assert len(json.dumps(body, ensure_ascii=False).encode()) <= 8000
        assert sum(len(part["content"]) for part in parts if part["type"] == TEXT) <= 4000
    shown = "\n".join({each for request in requests for each in shown_texts(request.json)})
    if language == "pt_BR":
        english = r"\b(?:the|and|of|to|you|your|is|with|trick|deal|trump|match|rating|points|wins?)\b"
        assert re.findall(f".*{english}.*", re.sub(r"`[^`]+`", "", shown), re.IGNORECASE) == []
    elif language != "en":
        unspoken = r"`[^`]+`|<[^>]+>|\b[0-9a-f]{64}\b|Discord|UTC|SHA-256|JSON|English|Português \(Brasil\)"
        unspoken += "|Padma|Ganga|Meghna|Teesta|Bagha|Kachua|Bhalu|Tota|Hathi|Lomri"  # as the pictures name them
        assert set(re.findall(r"[A-Za-z]{3,}", re.sub(unspoken, "", shown))) == set()
    assert check_requests(requests)


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_longest_rules_fit_in_a_message(language):
    with speaking(language):
        rules = STANDARD
        for switch, values in SWITCHES.items():
            choices = [rules.with_switches({switch: value}) for value in values]
            rules = max(choices, key=lambda each: len(house_rules.line(each, switch)))
        assert 1500 < sum(map(len, rules_screen(Options(rules)).parts)) <= 4000


async def test_private_messages_follow_the_player_and_public_ones_the_server(server, locales):
    locales.update(locale="hi", guild_locale="pt-BR")
    await server.start()
    assert "Rodada 1" in text(server.table())
    assert "कॉल करें या पास" in text(server.hand(server.host))
    await server.choose(server.host, language="bn")
    assert "ডাকুন বা পাস করুন" in answer(await server.command(server.host, "hand"))
    await server.choose(server.host, language=None)
    locales["locale"] = "fr"
    assert "Anuncie ou passe" in answer(await server.command(server.host, "hand")), (
        "a language we lack gives the server's"
    )


async def test_a_table_speaks_its_hosts_language_until_the_server_chooses(server, locales):
    locales.update(locale="pt-BR", guild_locale="en-US")
    await server.command(server.host, "start")
    locales["locale"] = "en-US"
    await server.tap(server.people[1], "join")
    await server.restart()
    await server.tap(server.host, "start")
    assert "Rodada 1" in text(server.table())
    await server.command(server.member("manager", manage_guild=True), "config", language="en")
    await server.menu(server.host, "table")
    assert "Deal 1" in text(server.table())


async def test_a_host_who_has_chosen_bengali_opens_a_table_in_it(server):
    await server.choose(server.host, language="bn")
    await server.command(server.host, "start")
    assert catalogue("bn").gettext("free seat") in text(server.table())


async def test_command_descriptions_are_localised_where_discord_has_the_locale(server):
    (sync,) = (each for each in server.env.http_requests if each.method == "PUT")
    for command in sync.json[0]["options"]:
        english = command["description"]
        expected = {"pt-BR": catalogue("pt_BR").gettext(english), "hi": catalogue("hi").gettext(english)}
        assert command["description_localizations"] == expected
        assert not command.get("name_localizations")
    assert check_requests([sync])
