"""Sentence links and word links, on arrays."""
