"""Running the course: opening the lessons, keeping the languages in step, links."""
