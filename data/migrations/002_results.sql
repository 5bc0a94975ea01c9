-- Finished matches. The key is the table's, so a match can count only once.

CREATE TABLE matches (
    table_id    INTEGER PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
    guild_id    INTEGER NOT NULL,
    ended_at    REAL NOT NULL,
    rated       INTEGER NOT NULL,
    level       TEXT NOT NULL,
    winners     INTEGER NOT NULL,
    score_0     INTEGER NOT NULL,
    score_1     INTEGER NOT NULL,
    ended_early INTEGER NOT NULL
);

CREATE TABLE match_players (
    table_id   INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    user_id    INTEGER NOT NULL,
    seat       INTEGER NOT NULL,
    walked_out INTEGER NOT NULL,
    PRIMARY KEY (table_id, user_id)
) WITHOUT ROWID;
