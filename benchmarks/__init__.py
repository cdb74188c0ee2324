"""Speed and memory, each beside a peer in one run. docs/figures.md has the results."""
