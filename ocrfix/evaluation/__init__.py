"""Measures of a corrector against the truth, and the dissertation's tables and figures."""
