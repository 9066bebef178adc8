"""Measures accuracy, and speed beside the peers. docs/results.md has the figures."""
