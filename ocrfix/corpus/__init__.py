"""Clean text and its corruption: the normaliser, confusion tables, the corruptor, word lists."""
