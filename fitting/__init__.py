"""Fits the weights that come with the package, on dev sets only."""
