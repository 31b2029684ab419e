"""One reader for each format. Readers are tested, not proved."""
