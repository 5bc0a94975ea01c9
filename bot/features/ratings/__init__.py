"""What results count towards: ratings, leaderboards, seasons and statistics."""
