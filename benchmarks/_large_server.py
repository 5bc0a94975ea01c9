"""A server with a long past, written in bulk and in SQL that both databases take."""

from collections.abc import Sequence

from sqlalchemy import text

from bot.store import copying, servers
from bot.store.sql import Connection

MATCHES_A_PLAYER = 10
DEALS_A_MATCH = 10

_WON = "CASE WHEN one.seat % 2 = one.table_id % 2 THEN 1 ELSE 0 END"
# Each seat draws on its own quarter of the players, and partners seldom meet twice.
_MATCHES = """
    WITH RECURSIVE counted (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM counted WHERE n < :matches)
    INSERT INTO tables (id, guild_id, channel_id, status, options, saved_at)
    SELECT n, :guild, 1, 'closed', '', 0 FROM counted;
    INSERT INTO matches SELECT id, :guild, 0, 1, 'normal', id % 2, 6, 0, 0, 0 FROM tables;
    INSERT INTO match_players SELECT id, 1 + seat + 4 * ((id + seat * (id / :quarter)) % :quarter), seat, 0, 1
    FROM tables, (SELECT id - 1 AS seat FROM tables WHERE id <= 4) AS seats
"""
_DERIVED = f"""
    INSERT INTO deals (table_id, number, rules, dealer, hands, seed, salt, ended_at, declarer, bid, made)
    SELECT id, number, '"standard"', 0, '', '', '', 0, number % 4, 16, 1
    FROM tables, (SELECT id AS number FROM tables WHERE id <= :deals) AS numbers WHERE id % 10 < :tenths;
    INSERT INTO deal_seats SELECT table_id, number, seat, user_id FROM deals JOIN match_players USING (table_id);
    INSERT INTO people SELECT DISTINCT :guild, user_id, 'Player', 'player' FROM match_players;
    INSERT INTO seasons VALUES (1, :guild, 1, 0);
    INSERT INTO spans VALUES (1, 1, 'all', 0), (2, 1, 'month', 0), (3, 1, 'week', 0);
    INSERT INTO ratings SELECT user_id, 1, 1000, 100, count(*) FROM match_players GROUP BY user_id;
    INSERT INTO rating_changes
    SELECT user_id, 1, row_number() OVER (PARTITION BY user_id ORDER BY table_id), table_id, 1000, 1000, 0
    FROM match_players;
    INSERT INTO standings SELECT user_id, id, sum({_WON}), sum(1 - {_WON}), user_id % 500
    FROM match_players AS one, spans GROUP BY user_id, id;
    INSERT INTO partnerships SELECT one.user_id, id, other.user_id, sum({_WON}), sum(1 - {_WON})
    FROM match_players AS one JOIN match_players AS other USING (table_id), spans
    WHERE other.seat = (one.seat + 2) % 4 AND other.user_id > one.user_id GROUP BY one.user_id, id, other.user_id;
    INSERT INTO partnership_tiers SELECT span_id, wins, losses, count(*) FROM partnerships GROUP BY 1, 2, 3
"""


def fill(db: Connection, guild_id: int, regulars: Sequence[int], matches: int) -> None:
    """Each regular is in a tenth of the matches, and only those have deals. All were played in one week, long ago."""
    kind = copying.kind_of(db)
    values = {"guild": guild_id, "matches": matches, "quarter": matches // MATCHES_A_PLAYER // 4}
    with kind.loading(db):
        servers.ensure(db, guild_id)
        for statement in _MATCHES.split(";"):
            db.execute(text(statement), values)
        db.execute(
            text("UPDATE match_players SET user_id = :user WHERE seat = :seat AND table_id % 10 = :tenth"),
            [{"user": user_id, "seat": number % 2, "tenth": number // 2} for number, user_id in enumerate(regulars)],
        )
        for statement in _DERIVED.split(";"):
            db.execute(text(statement), {"guild": guild_id, "deals": DEALS_A_MATCH, "tenths": (len(regulars) + 1) // 2})
    kind.count_on_from(db, {})
