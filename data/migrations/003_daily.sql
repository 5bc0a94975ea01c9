-- The daily deals, and the index that pages a server's history.

CREATE TABLE daily_days (
    guild_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    day      INTEGER NOT NULL,  -- the UTC date's ordinal
    secret   TEXT NOT NULL,  -- gives the cards and the computers' dice; it is never shown
    rules    TEXT NOT NULL,
    PRIMARY KEY (guild_id, day)
) WITHOUT ROWID;

-- One try at one deal. Until its day is over, its moves are shown to nobody but its player.
CREATE TABLE daily_tries (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,  -- never reused, because old buttons carry it
    guild_id INTEGER NOT NULL,
    day      INTEGER NOT NULL,
    user_id  INTEGER NOT NULL,  -- 0 for the expert, whose result is par
    number   INTEGER NOT NULL,  -- from 1
    moves    TEXT NOT NULL,  -- the move log, with commas between
    -- These are set when the deal ends.
    score    INTEGER,  -- the player's side's game points, less the other side's
    points   INTEGER,  -- the card points that the player's side took
    UNIQUE (guild_id, day, user_id, number),
    FOREIGN KEY (guild_id, day) REFERENCES daily_days ON DELETE CASCADE
);
CREATE INDEX tries_of_player ON daily_tries (user_id);

CREATE INDEX tables_in_order ON tables (guild_id, id);
