"""From the features to a probability for each candidate."""
