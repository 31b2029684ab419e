"""The types that every stage of scoring shares."""
