"""spaCy components and extensions: Docs to arrays and back."""
