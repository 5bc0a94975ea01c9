"""One module a phase. Each has `legal_moves`, `why_not` and `apply`, and begins the phase that follows it."""
