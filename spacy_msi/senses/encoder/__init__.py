"""The `encoder` method: `joint` with a transformer as one more source of evidence."""
