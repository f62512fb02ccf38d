"""The review page: one self-contained HTML file in which a person settles the marked words."""
