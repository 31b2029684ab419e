"""Claims on the code that users run."""
