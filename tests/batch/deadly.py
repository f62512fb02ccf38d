"""Work that kills its own worker, for the tests of lost work."""

import os
from pathlib import Path


def work(paths):
    """Die on a file named ``always``, and the first time on one named ``once``; count there."""
    for path in map(Path, paths):
        if path.name == "always" or (path.name == "once" and not path.exists()):
            with path.open("a") as deaths:
                deaths.write("x")
            os._exit(1)
    return [Path(path).name for path in paths]
