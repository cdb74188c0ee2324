"""Scenes in plain matplotlib, and the film that turns a scene into frames."""
