-- Which of a deal's moves computers made for people, so that no result or review puts them in a player's mouth.

ALTER TABLE deals ADD COLUMN story TEXT NOT NULL DEFAULT '[]';
