"""Bundles of obligations that a second solver can check."""
