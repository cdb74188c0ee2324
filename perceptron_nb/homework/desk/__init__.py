"""The marking desk: one screen for the written answers and for the rows that need a look."""
