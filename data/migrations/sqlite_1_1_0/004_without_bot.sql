-- A server can hold the commands and no bot user. It has not removed the bot, so its data is kept.

ALTER TABLE servers ADD COLUMN commands_only BIGINT NOT NULL DEFAULT 0;
