"""The slash commands and buttons. They are thin: check, call one use case, return an answer.

Modules here import each other relatively, because the package is loaded by its path (see `bot.app`).
"""

import importlib
import pkgutil

from .routing import commands, on_tap

__all__ = ["commands", "on_tap"]

for _module in pkgutil.iter_modules(__path__):
    importlib.import_module(f"{__name__}.{_module.name}")
