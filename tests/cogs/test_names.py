import re

import pytest

from bot.store.people import Person
from bot.ui.words.names import escaped, plain
from tests.openapi import check_requests
from tests.simulation import text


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
