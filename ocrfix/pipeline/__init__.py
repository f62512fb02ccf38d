"""Correct and apply: the one entry for commands, Python and collections."""
