"""What is learned: counts, the arrays derived from them, and the model file."""
