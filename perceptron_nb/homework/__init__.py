"""Homework: its questions, the check that students run, and assigning. `marking` grades it."""
