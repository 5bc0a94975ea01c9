"""Game nights: entries, rounds, pairings and standings. Opens tables and hears their ends. Knows nothing of Discord."""
