"""A result in a form that a paper can cite."""
