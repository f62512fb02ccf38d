"""The failures that ocrfix expects. Each message is one line that names the cause."""


class OcrfixError(Exception):
    """Base of every expected failure; the command line prints it without a traceback."""

    exit_code = 1


class InputError(OcrfixError):
    """A file or text is missing, unreadable, malformed or past a limit."""


class ModelError(InputError):
    """A model file is damaged, too new, or lacks what the job needs."""


class OutputError(OcrfixError):
    """A result could not be written, or writing it would destroy an input."""


class UsageError(OcrfixError, ValueError):
    """An option has a value that makes no sense, or options contradict each other."""

    exit_code = 2
