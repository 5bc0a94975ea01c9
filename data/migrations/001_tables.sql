-- Tables, their deals and moves, and what servers and players have chosen.

PRAGMA application_id = 842609988;  -- "29AD", so that another program's database is never mistaken for ours

CREATE TABLE facts (
    name  TEXT PRIMARY KEY,
    value NOT NULL
) WITHOUT ROWID;

CREATE TABLE servers (
    guild_id   INTEGER PRIMARY KEY,
    config     TEXT NOT NULL DEFAULT '{}',
    removed_at REAL  -- when the bot was removed; the server's data is deleted some days later
);

CREATE TABLE preferences (
    user_id INTEGER PRIMARY KEY,
    chosen  TEXT NOT NULL
);

-- Names are kept because looking members up would need a privileged intent.
CREATE TABLE people (
    guild_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    user_id  INTEGER NOT NULL,
    name     TEXT NOT NULL,
    username TEXT NOT NULL,
    PRIMARY KEY (guild_id, user_id)
) WITHOUT ROWID;

CREATE TABLE tables (
    id           INTEGER PRIMARY KEY AUTOINCREMENT,  -- never reused, because old buttons carry it
    guild_id     INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    channel_id   INTEGER NOT NULL,
    -- 'ended' lasts until the last message has been drawn; 'broken' could not be loaded and is kept for inspection.
    status       TEXT NOT NULL CHECK (status IN ('open', 'ended', 'closed', 'broken')),
    options      TEXT NOT NULL,
    state        TEXT,  -- seats, score and votes; dropped on closing, since it names people
    deadline     REAL,  -- a column, so that one statement gives back the time spent down
    saved_at     REAL NOT NULL,
    message_id   INTEGER,
    message_deal INTEGER NOT NULL DEFAULT 0,  -- the deal that the message belongs to
    ping_id      INTEGER
);
CREATE UNIQUE INDEX one_table_a_channel ON tables (channel_id) WHERE status = 'open';
CREATE INDEX tables_to_restore ON tables (status) WHERE status != 'closed';
CREATE INDEX tables_of_server ON tables (guild_id, channel_id);

CREATE TABLE deals (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    number   INTEGER NOT NULL,  -- from 1
    rules    TEXT NOT NULL,
    dealer   INTEGER NOT NULL,
    hands    TEXT NOT NULL,  -- 32 cards with spaces between, seat 0's eight first
    seed     TEXT NOT NULL,
    salt     TEXT NOT NULL,
    moves    TEXT NOT NULL DEFAULT '',  -- the move log, with commas between
    -- The rest is set when the deal ends. Until then the row is secret.
    ended_at REAL,
    score_0  INTEGER,  -- the match score after the deal
    score_1  INTEGER,
    declarer INTEGER,
    bid      INTEGER,  -- NULL for a single hand
    made     INTEGER,  -- NULL for a void deal
    pair     INTEGER,
    PRIMARY KEY (table_id, number)
);

-- Who played an ended deal. A seat with no row was a computer's, or its player has been erased.
CREATE TABLE deal_seats (
    table_id INTEGER NOT NULL,
    number   INTEGER NOT NULL,
    seat     INTEGER NOT NULL,
    user_id  INTEGER NOT NULL,
    PRIMARY KEY (table_id, number, seat),
    FOREIGN KEY (table_id, number) REFERENCES deals ON DELETE CASCADE
) WITHOUT ROWID;
CREATE INDEX deals_of_player ON deal_seats (user_id, table_id);
