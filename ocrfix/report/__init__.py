"""The report of a run: its file, and its entries by document."""
