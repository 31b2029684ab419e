"""The commands that need no proofs."""
