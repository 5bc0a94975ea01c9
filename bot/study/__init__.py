"""What players do away from a table: reviews, hints and the daily deals. It knows nothing of Discord."""
