"""How much can be done at once on this machine."""

import os


def available_cores() -> int:
    """The cores that this process may use, which a cluster's scheduler may have narrowed."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
