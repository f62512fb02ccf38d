"""The credal rule, and the edits that follow from it."""
