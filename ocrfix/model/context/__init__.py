"""What the context corrector knows: character models, word counts, rules and a ranker."""

from ocrfix.model.context.model import ContextModel

__all__ = ["ContextModel"]
