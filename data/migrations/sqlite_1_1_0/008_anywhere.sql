-- Play outside the bot's servers. A DM or a group DM has a row in servers, under its channel's id.

-- When a conversation, or a server without the bot, was last used. No event says that one is gone, so disuse does.
ALTER TABLE servers ADD COLUMN used_at DOUBLE PRECISION;

-- A table that only its one player can see does not take up its channel.
ALTER TABLE tables ADD COLUMN hidden BIGINT NOT NULL DEFAULT 0;
DROP INDEX one_table_a_channel;
CREATE UNIQUE INDEX one_table_a_channel ON tables (channel_id) WHERE status = 'open' AND hidden = 0;
