"""Learning the game: the lesson, hints and reviews."""
