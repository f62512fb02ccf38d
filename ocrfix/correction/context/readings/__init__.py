"""Other readings of the same pages: where they differ, and what they are worth."""
