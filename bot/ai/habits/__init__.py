"""The players that do not search: `normal` has good habits, and `easy` has a beginner's."""
