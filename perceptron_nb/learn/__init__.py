"""Algorithms: arrays in, a run out. Nothing here draws."""
