"""The one search for an input on which a user's code goes wrong, whatever is asked of it."""
