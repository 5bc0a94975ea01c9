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
CREATE INDEX matches_of_player ON match_players (user_id, table_id);

-- The rest is kept up to date as each match is recorded, so that no page has to add up a server's past.
-- A column that names a player is called user_id and is indexed: that is how erasing finds it.

CREATE INDEX names_of_player ON people (user_id);

CREATE TABLE seasons (
    id       INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    number   INTEGER NOT NULL,  -- from 1; the highest is the one being played
    began_at REAL NOT NULL,
    UNIQUE (guild_id, number)
);

CREATE TABLE ratings (
    user_id   INTEGER NOT NULL,
    season_id INTEGER NOT NULL REFERENCES seasons ON DELETE CASCADE,
    mu        REAL NOT NULL,
    sigma     REAL NOT NULL,
    matches   INTEGER NOT NULL,
    PRIMARY KEY (user_id, season_id)
) WITHOUT ROWID;
CREATE INDEX ratings_of_season ON ratings (season_id);

CREATE TABLE rating_changes (
    user_id    INTEGER NOT NULL,
    season_id  INTEGER NOT NULL,
    nth        INTEGER NOT NULL,  -- of the player's rated matches that season
    table_id   INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    old_rating INTEGER NOT NULL,
    new_rating INTEGER NOT NULL,
    PRIMARY KEY (user_id, season_id, nth)
) WITHOUT ROWID;
CREATE INDEX rating_changes_of_match ON rating_changes (table_id);

-- What a leaderboard covers: a whole season, or its latest month or week. A new month or week replaces the last.
CREATE TABLE spans (
    id        INTEGER PRIMARY KEY,
    season_id INTEGER NOT NULL REFERENCES seasons ON DELETE CASCADE,
    period    TEXT NOT NULL CHECK (period IN ('all', 'month', 'week')),
    since     REAL NOT NULL,
    UNIQUE (season_id, period)
);

CREATE TABLE standings (
    user_id INTEGER NOT NULL,
    span_id INTEGER NOT NULL REFERENCES spans ON DELETE CASCADE,
    wins    INTEGER NOT NULL,
    losses  INTEGER NOT NULL,
    gain    INTEGER NOT NULL,  -- of rating; all start level, so over a season this orders them by rating
    PRIMARY KEY (user_id, span_id)
) WITHOUT ROWID;
CREATE INDEX standings_by_gain ON standings (span_id, gain DESC);
CREATE INDEX standings_by_wins ON standings (span_id, wins DESC, losses);

CREATE TABLE partnerships (
    user_id    INTEGER NOT NULL,
    span_id    INTEGER NOT NULL REFERENCES spans ON DELETE CASCADE,
    partner_id INTEGER NOT NULL CHECK (partner_id > user_id),
    wins       INTEGER NOT NULL,
    losses     INTEGER NOT NULL,
    PRIMARY KEY (user_id, span_id, partner_id)
) WITHOUT ROWID;
CREATE INDEX partnerships_of_partner ON partnerships (partner_id, span_id, wins, losses);
CREATE INDEX partnerships_by_wins ON partnerships (span_id, wins DESC, losses);

-- How many partnerships have each record. They can far outnumber players, and are too many to count for every page.
CREATE TABLE partnership_tiers (
    span_id INTEGER NOT NULL REFERENCES spans ON DELETE CASCADE,
    wins    INTEGER NOT NULL,
    losses  INTEGER NOT NULL,
    size    INTEGER NOT NULL,
    PRIMARY KEY (span_id, wins, losses)
) WITHOUT ROWID;
CREATE TRIGGER partnership_added AFTER INSERT ON partnerships BEGIN
    INSERT INTO partnership_tiers VALUES (new.span_id, new.wins, new.losses, 1)
    ON CONFLICT (span_id, wins, losses) DO UPDATE SET size = size + 1;
END;
CREATE TRIGGER partnership_moved AFTER UPDATE ON partnerships BEGIN
    UPDATE partnership_tiers SET size = size - 1 WHERE span_id = old.span_id AND wins = old.wins AND losses = old.losses;
    INSERT INTO partnership_tiers VALUES (new.span_id, new.wins, new.losses, 1)
    ON CONFLICT (span_id, wins, losses) DO UPDATE SET size = size + 1;
END;
CREATE TRIGGER partnership_removed AFTER DELETE ON partnerships BEGIN
    UPDATE partnership_tiers SET size = size - 1 WHERE span_id = old.span_id AND wins = old.wins AND losses = old.losses;
END;

-- Careers and contracts cover every season, and unrated matches too.
CREATE TABLE careers (
    user_id     INTEGER NOT NULL,
    guild_id    INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    wins        INTEGER NOT NULL DEFAULT 0,
    losses      INTEGER NOT NULL DEFAULT 0,
    streak      INTEGER NOT NULL DEFAULT 0,  -- wins in a row
    best_streak INTEGER NOT NULL DEFAULT 0,
    defended    INTEGER NOT NULL DEFAULT 0,
    broken      INTEGER NOT NULL DEFAULT 0,
    pairs       INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (user_id, guild_id)
) WITHOUT ROWID;
CREATE INDEX careers_of_server ON careers (guild_id);

CREATE TABLE contracts (
    user_id  INTEGER NOT NULL,
    guild_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    bid      INTEGER NOT NULL,  -- 0 for a single hand
    declared INTEGER NOT NULL,
    made     INTEGER NOT NULL,
    PRIMARY KEY (user_id, guild_id, bid)
) WITHOUT ROWID;
CREATE INDEX contracts_of_server ON contracts (guild_id);
