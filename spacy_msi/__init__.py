"""WordNet senses for spaCy, from the words' translations.

spaCy imports this package whenever it builds a pipeline, so it imports nothing itself.
"""

__version__ = "0.1.0"
