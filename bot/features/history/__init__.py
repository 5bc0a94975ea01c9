"""Finished deals and matches: listing them, opening them and checking their shuffles."""
