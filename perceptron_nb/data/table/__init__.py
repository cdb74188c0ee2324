"""A user's table: `files` gives cells, `layout` finds the header, `columns` picks the label and features."""

MOST_BYTES = 10_000_000  # an upload must also fit in one message to Jupyter, of 10 MiB
