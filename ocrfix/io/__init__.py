"""Bytes and text: safe reading and writing of files, encodings, and JSON Lines."""
