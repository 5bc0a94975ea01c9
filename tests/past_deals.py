"""Finished deals written straight into a test server's database, for tests that are not about play."""

from bot.ai import Level, choose
from bot.engine import STANDARD, Match, new_deal, play, result_of, shuffled, view_of
from bot.features.ratings import results
from bot.store import deals, people, tables
from bot.store.schema import TABLES
from tests.results import as_person, opened


def played(seed, salt="mango", rules=STANDARD, level=Level.EASY):
    deal = new_deal(rules, 3, shuffled(seed, salt))
    while not deal.over:
        deal = play(deal, choose(view_of(deal, deal.to_move), level))
    return deal


def seed_of(table_id, number):
    return f"{table_id:032x}{number:032x}"


def add_match(server, members, count=1, *, guild_id=None, decided=True, last_in_play=False):
    """A closed table of so many deals, with these members in its first seats. Gives its id."""
    guild_id = guild_id or server.guild.id
    seated = [as_person(member) for member in members]
    with opened(server.path) as db:
        table_id = tables.add(db, guild_id, server.channel.id, 0)
        people.remember(db, guild_id, seated)
        match = Match()
        for number in range(1, count + 1):
            deal = played(seed_of(table_id, number))
            match = match.after(result_of(deal))
            deals.begin(db, table_id, number, deal, seed_of(table_id, number), "mango")
            if number < count or not last_in_play:
                deals.end(db, table_id, number, deal, seated, match.score, 1_767_000_000)
        db.execute(TABLES.update().filter_by(id=table_id).values(status="ended", state="", saved_at=0))
        tables.close(db, table_id)
        if decided:
            winners = int(match.score[1] > match.score[0])
            players = tuple(results.Participant(each, seat, seat % 2 == winners) for seat, each in enumerate(seated))
            results.record(
                db, results.MatchResult(table_id, guild_id, 0, False, "easy", 6, winners, match.score, False, players)
            )
    return table_id


def saved_file(server, message):
    (attachment,) = (each for each in message._message.attachments if each["filename"].endswith(".json"))
    return server.env.backend.cdn.get(attachment["url"])
