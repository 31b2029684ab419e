"""Looking for inputs on which a user's own function goes wrong."""
