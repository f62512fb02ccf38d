"""Learn the context corrector's model from pairs, clean text and uncorrected documents."""

from ocrfix.training.context.trainer import train_context

__all__ = ["train_context"]
