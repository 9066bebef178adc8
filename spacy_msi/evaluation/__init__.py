"""Scores against gold senses and gold links."""
