"""The best and the worst scores that ambiguous output can still reach."""
