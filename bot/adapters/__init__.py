"""What features do in Discord by themselves, with no tap to answer. Each module serves one feature."""
