"""The stage that shows scenes in a notebook, and the controls that drive it."""
