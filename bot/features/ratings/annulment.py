"""Taking a match's result back, and restoring it. Only its own changes move: later matches keep theirs."""

from typing import Literal

from sqlalchemy import Row, select

from bot.features.ratings import careers, ratings, results, seasons, standings
from bot.features.ratings.skill import Skill
from bot.store.schema import ANNULLED_RESULTS, MATCH_PLAYERS, MATCHES
from bot.store.sql import Connection


def annul(db: Connection, table_id: int) -> bool:
    """False if the table has no result that stands."""
    if (match := _mark(db, table_id, annulled=True)) is None:
        return False
    guild_id, ended_at, rated = match
    season_id = (ratings.season_of(db, table_id) or seasons.at(db, guild_id, ended_at)) if rated else None
    spans = standings.spans_holding(db, season_id, ended_at) if season_id else []
    _count_partnerships(db, table_id, spans, times=-1)
    for each in results.participants(db, table_id):
        if each.won is not None:
            kept = {"table_id": table_id, "user_id": each.person.id, "won": each.won, "season_id": season_id}
            change = ratings.take_back(db, each.person.id, table_id)  # none if unrated, or reset since
            db.execute(ANNULLED_RESULTS.insert(), kept | (change._asdict() if change else {}))
            if change:
                standings.count_player(db, spans, each.person.id, each.won, -change.gain, times=-1)
    db.execute(MATCH_PLAYERS.update().filter_by(table_id=table_id).values(won=None))
    careers.recount(db, guild_id, table_id, deals=-1)
    return True


def restore(db: Connection, table_id: int) -> bool:
    """False if it is not annulled, or was annulled by a version that kept nothing to restore."""
    kept = db.execute(ANNULLED_RESULTS.delete().filter_by(table_id=table_id).returning(ANNULLED_RESULTS)).all()
    had_winners = db.scalar(select(MATCHES.c.winners).filter_by(table_id=table_id)) is not None
    if (had_winners and not kept) or (match := _mark(db, table_id, annulled=False)) is None:
        return False
    guild_id, ended_at, _rated = match
    spans = standings.spans_holding(db, kept[0].season_id, ended_at) if kept and kept[0].season_id else []
    for each in kept:
        db.execute(MATCH_PLAYERS.update().filter_by(table_id=table_id, user_id=each.user_id).values(won=each.won))
        if each.gain is not None:
            old = ratings.load(db, each.season_id, each.user_id)
            new = Skill(old.skill.mu + each.gain, old.skill.sigma + each.sigma_change)
            ratings.move(db, each.season_id, each.user_id, table_id, old, new)
            standings.count_player(db, spans, each.user_id, bool(each.won), each.gain)
    _count_partnerships(db, table_id, spans, times=1)
    careers.recount(db, guild_id, table_id, deals=1)
    return True


def _mark(db: Connection, table_id: int, *, annulled: bool) -> Row[int, float, int] | None:
    """The match's server, time and whether it was rated; None if it was marked so already."""
    marking = MATCHES.update().filter_by(table_id=table_id, annulled=not annulled).values(annulled=annulled)
    return db.execute(marking.returning(MATCHES.c.guild_id, MATCHES.c.ended_at, MATCHES.c.rated)).first()


def _count_partnerships(db: Connection, table_id: int, spans: list[int], times: Literal[1, -1]) -> None:
    counted = [each for each in results.participants(db, table_id) if each.won is not None]
    for user_ids, won in results.partnerships(counted):
        standings.count_partnership(db, spans, user_ids, won, times)
