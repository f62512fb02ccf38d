"""Describe the candidates in named columns."""
