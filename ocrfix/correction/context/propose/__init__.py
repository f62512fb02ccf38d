"""Find candidates for spans of tokens."""
