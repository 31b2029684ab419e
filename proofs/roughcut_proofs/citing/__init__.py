"""A public path to the list of digests."""
