"""Many documents on an executor: parallel, resumable and tolerant of bad files."""
