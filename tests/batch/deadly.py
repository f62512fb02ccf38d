"""Work that kills its own worker, for the tests of lost work."""

import os
from pathlib import Path


def work(paths):
    """Die on a file named ``always``, and the first time on one named ``once``."""
    for path in map(Path, paths):
        if path.name == "always" or (path.name == "once" and not path.exists()):
            path.touch()
            os._exit(1)
    return [Path(path).name for path in paths]
