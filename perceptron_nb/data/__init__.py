"""Data sets for the lessons."""
