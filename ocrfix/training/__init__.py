"""Counting, and learning from uncorrected documents."""
