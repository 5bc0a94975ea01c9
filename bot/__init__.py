"""Twenty-Nine for Discord."""
