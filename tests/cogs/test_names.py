import re

import pytest

from bot.people import Person
from bot.ui.pictures import shortest_name
from bot.ui.words.names import at_table, escaped, nameplates, plain
from tests.openapi import check_requests
from tests.simulation import described, text


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("@everyone", "\\@\u200beveryone"),
        ("<@&123>", "\\<\\@\u200b&123\\>"),
        ("**a**_b_||c||`", r"\*\*a\*\*\_b\_\|\|c\|\|\`"),
        ("[x](http://a.gg)", r"\[x\]\(http\:\/\/a\.gg\)"),
        ("# big\n> quote", r"\# big \> quote"),
        ("\u202eevil\u200f", "evil"),
        ("سارا", "\u2068سارا\u2069"),
        ("Ｗ" * 32, "Ｗ" * 10 + "…"),
        ("a" + "\u0301" * 30, "a" + "\u0301" * 3),
        ("\u200b\u200d", "user"),
        ("রবীন্দ্রনাথ", "রবীন্দ্রনাথ"),
        ("{name} %s'; --", r"{name} %s'; \-\-"),
    ],
)
def test_a_name_stays_text(name, shown):
    assert escaped(Person(1, name, "user")) == shown


def test_a_long_indic_name_is_not_cut_inside_a_conjunct():
    assert plain(Person(1, "ক" * 19 + "ন্দ্রনাথ", "user")) == "ক" * 19 + "ন্দ্র…"


async def test_hostile_names_ping_nobody_and_break_nothing(server):
    nicks = ["@everyone <@1> {name}", "**x** https://evil.example", "\u202e" + "Ｗ" * 31, "রবীন্দ্রনাথ ঠাকুর"]
    server.people = [server.member(f"user{n}", nick) for n, nick in enumerate(nicks)]
    server.host = server.people[0]
    await server.start(people=4)
    await server.finish()
    for name in ("leaderboard", "stats", "history"):
        await server.command(server.host, name)
    assert "রবীন্দ্রনাথ ঠাকুর" in text(server.table())
    for message in server.messages(server.host):
        assert not re.search(r"@everyone|<@1>|https://evil|\*\*x\*\*|\u202e", text(message))
    bodies = [each.json.get("data", each.json) for each in server.env.http_requests if isinstance(each.json, dict)]
    assert all(body["allowed_mentions"] == {"parse": []} for body in bodies if "components" in body)
    assert check_requests(server.env.http_requests)


@pytest.mark.parametrize(
    "nicks",
    [
        ["Rahul", "rahul", "Rаhul", "Rahul (user0)"],
        ["A name that runs on and on, one", "A name that runs on and on, two", "\u3164", "\u2800\u115f"],
        ["Teesta", "🤖Teesta", "Christopher Robin", "Christopher Smith"],
    ],
)
def test_any_two_at_a_table_can_be_told_apart_in_the_text_and_the_picture(nicks):
    people = [Person(number, nick, f"user{number}") for number, nick in enumerate(nicks)]
    for seated in (people, [*people[:3], None]):
        shown = at_table(seated, markdown=False)
        drawn = [shortest_name(plate, seat) for seat, plate in enumerate(nameplates(seated))]
        for each in (shown, drawn):
            assert len({name.casefold().replace("а", "a").removeprefix("🤖") for name in each}) == 4
            assert all(any(letter.isalnum() and letter.isascii() for letter in name) for name in each)
        assert [name.startswith("🤖") for name in shown] == [person is None for person in seated]


async def test_a_table_shows_the_name_that_a_player_has_now_and_a_computer_has_one_name(server):
    await server.command(server.member("manager", manage_guild=True), "config", language="bn")
    await server.start()
    server.env.backend.guilds[server.guild.id].members[server.host.id].nick = "Asha Devi"
    await server.tap(server.host, "hand")
    assert ("Asha Devi" in text(server.table()), "🤖Teesta" in described(server.table())) == (True, True)
