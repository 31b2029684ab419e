"""A released import path."""
