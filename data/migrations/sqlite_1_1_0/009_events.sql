-- Events, their entrants and tables, and when a server's players were last called to a lobby.

CREATE TABLE events (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id    BIGINT NOT NULL REFERENCES servers ON DELETE CASCADE,
    channel_id  BIGINT NOT NULL,
    name        TEXT NOT NULL,
    created_at  DOUBLE PRECISION NOT NULL,
    starts_at   DOUBLE PRECISION NOT NULL,
    finished_at DOUBLE PRECISION,  -- NULL unless it was played to its end
    -- 'ended' lasts until the end has been shown and announced.
    status      TEXT NOT NULL CHECK (status IN ('draft', 'open', 'ended', 'closed')),
    state       TEXT NOT NULL,  -- the plan, rounds and results, which know entrants by number alone
    secret      TEXT NOT NULL DEFAULT '',  -- gives the present round's duplicate deals, and is never shown
    message_id  BIGINT
);
CREATE UNIQUE INDEX one_event_a_channel ON events (channel_id) WHERE status = 'open';
CREATE INDEX events_of_server ON events (guild_id, id);

CREATE TABLE event_entrants (
    event_id BIGINT NOT NULL REFERENCES events ON DELETE CASCADE,
    number   BIGINT NOT NULL,
    user_id  BIGINT NOT NULL,
    points   BIGINT NOT NULL DEFAULT 0,  -- in the league
    won      BIGINT NOT NULL DEFAULT 0,
    PRIMARY KEY (event_id, number)
);
CREATE INDEX events_of_player ON event_entrants (user_id);

-- An entrant, by number, has asked a member to be their partner.
CREATE TABLE event_invitations (
    event_id BIGINT NOT NULL REFERENCES events ON DELETE CASCADE,
    number   BIGINT NOT NULL,
    user_id  BIGINT NOT NULL,
    PRIMARY KEY (event_id, number, user_id)
);
CREATE INDEX event_invitations_of_player ON event_invitations (user_id);

CREATE TABLE event_tables (
    table_id  BIGINT PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
    event_id  BIGINT NOT NULL REFERENCES events ON DELETE CASCADE,
    round     BIGINT NOT NULL,
    number    BIGINT NOT NULL,
    closes_at DOUBLE PRECISION NOT NULL,
    sealed    BIGINT NOT NULL,  -- its deals stay secret, since other tables are still to play them
    report    TEXT,
    UNIQUE (event_id, round, number)
);

CREATE TABLE champions (
    guild_id BIGINT NOT NULL REFERENCES servers ON DELETE CASCADE,
    user_id  BIGINT NOT NULL,
    role_id  BIGINT NOT NULL,
    PRIMARY KEY (guild_id, user_id, role_id)
);
CREATE INDEX champions_of_player ON champions (user_id);

ALTER TABLE servers ADD COLUMN called_at DOUBLE PRECISION;
