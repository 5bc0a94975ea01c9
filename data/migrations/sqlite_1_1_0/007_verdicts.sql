-- What each match counted as for each player, and what moderators have done about it.

ALTER TABLE match_players ADD COLUMN won BIGINT;  -- 1 or 0; NULL where the match did not count for them
UPDATE match_players SET won = (
    SELECT CASE WHEN match_players.seat % 2 != winners THEN 0 WHEN match_players.walked_out = 0 THEN 1 END
    FROM matches WHERE matches.table_id = match_players.table_id
);
-- An early end used to mark everyone as having walked out, which cannot now be told from leaving.
UPDATE match_players SET walked_out = 0 WHERE table_id IN (SELECT table_id FROM matches WHERE ended_early = 1);

ALTER TABLE matches ADD COLUMN annulled BIGINT NOT NULL DEFAULT 0;
ALTER TABLE rating_changes ADD COLUMN sigma_change DOUBLE PRECISION NOT NULL DEFAULT 0;
ALTER TABLE tables ADD COLUMN unused_seal TEXT;  -- published for a deal that was never dealt

-- Those who were waiting for a seat when a table ended, for its rematch.
CREATE TABLE waiting_lines (
    user_id  BIGINT NOT NULL,
    table_id BIGINT NOT NULL REFERENCES tables ON DELETE CASCADE,
    place    BIGINT NOT NULL,
    PRIMARY KEY (user_id, table_id)
);
CREATE INDEX line_of_table ON waiting_lines (table_id);

-- Those whom the leaderboards leave out. Their results are kept.
CREATE TABLE unlisted (
    user_id  BIGINT NOT NULL,
    guild_id BIGINT NOT NULL REFERENCES servers ON DELETE CASCADE,
    why      TEXT NOT NULL,  -- 'hidden' by a moderator, or 'departed' from the server
    PRIMARY KEY (user_id, guild_id, why)
);
CREATE INDEX unlisted_in_server ON unlisted (guild_id);

CREATE TABLE moderation (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id BIGINT NOT NULL REFERENCES servers ON DELETE CASCADE,
    action   TEXT NOT NULL,
    user_id  BIGINT,  -- the member whom it was done to
    table_id BIGINT,
    reason   TEXT NOT NULL,
    asked_at DOUBLE PRECISION NOT NULL,
    done_at  DOUBLE PRECISION  -- NULL until it is confirmed
);
CREATE INDEX moderation_in_server ON moderation (guild_id, id);
CREATE INDEX moderation_of_member ON moderation (user_id);

-- Apart, so that a moderator who erases their data leaves the record of what was done.
CREATE TABLE moderators (
    user_id       BIGINT NOT NULL,
    moderation_id BIGINT NOT NULL REFERENCES moderation ON DELETE CASCADE,
    PRIMARY KEY (user_id, moderation_id)
);
CREATE INDEX moderator_of_action ON moderators (moderation_id);

-- That someone has begun a day's deals. It names nobody, so it outlives their erasure, and is deleted with the day.
CREATE TABLE daily_marks (
    guild_id BIGINT NOT NULL,
    day      BIGINT NOT NULL,
    mark     TEXT NOT NULL,
    PRIMARY KEY (guild_id, day, mark),
    FOREIGN KEY (guild_id, day) REFERENCES daily_days ON DELETE CASCADE
);
