"""`python -m bot` is the `twentynine` command."""

import sys
from pathlib import Path

from bot.shipped import ROOT

if __name__ == "__main__":
    # `python -m` puts the working directory first, where someone else's `cogs/` would stand in for ours.
    if Path(sys.path[0]).resolve() == Path.cwd() != ROOT:
        del sys.path[0]

    from bot.cli import main

    main()
