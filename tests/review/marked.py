"""A short text with marks of every kind, as `make_page` takes them."""

TEXT = "Tbe old hoiise stood by tbe sea\nand tbe mill was exami-\nncd by tlie king dom\n"
MARKS = [
    (1, "Tbe", "The", {"score": 0.99, "candidates": ["The"]}),
    (1, "hoiise", "hoiise", {"score": 0.2, "candidates": ["hoiise", "horse", "house"]}),
    (1, "tbe", "tbe", {"score": 0.5, "candidates": ["tbe", "the"]}),
    (2, "tbe", "tbe", {"score": 0.6, "candidates": ["tbe", "the"]}),
    (2, "mill", "will", {"score": 0.7, "candidates": ["will", "mill"]}),
    (2, "exami-", "exami-", {"score": 0.4, "group": 7, "candidates": ["exami-", "exami-"]}),
    (3, "ncd", "ncd", {"score": 0.4, "group": 7, "candidates": ["ncd", "ned"]}),
]
