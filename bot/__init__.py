"""Twenty-Nine for Discord."""

from pathlib import Path

# Found by path and not by import, so that a `data/` or `cogs/` in the working directory cannot stand in for ours.
ROOT = Path(__file__).resolve().parent.parent
DATA = ROOT / "data"
