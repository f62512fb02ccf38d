"""The letter and the context corrector: lines in, edits out."""
