-- Several processes can share the database, each running the tables on its own shards.

-- The server that the table's channel is in, or 0 outside any. This decides its shard, and guild_id does not.
ALTER TABLE tables ADD COLUMN shown_in BIGINT NOT NULL DEFAULT 0;
UPDATE tables SET shown_in = guild_id WHERE status != 'closed';

-- The run of the process that last had the table. The latest saved_at among its tables is its last sign of life.
ALTER TABLE tables ADD COLUMN owner TEXT NOT NULL DEFAULT '';
UPDATE tables SET saved_at = (SELECT CAST(value AS DOUBLE PRECISION) FROM facts WHERE name = 'last_alive')
WHERE status != 'closed' AND saved_at < (SELECT CAST(value AS DOUBLE PRECISION) FROM facts WHERE name = 'last_alive');
DELETE FROM facts WHERE name = 'last_alive';

-- The ids of people who were erased while the table named them, with spaces between, for its owner to forget.
ALTER TABLE tables ADD COLUMN to_forget TEXT;
CREATE INDEX tables_that_must_forget ON tables (id) WHERE to_forget IS NOT NULL;
