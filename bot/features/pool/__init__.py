"""Play now: a pool of people who want a game, in one server or across servers."""
