"""Bundles that hold whole derivations, for a reviewer to check with a second solver."""
