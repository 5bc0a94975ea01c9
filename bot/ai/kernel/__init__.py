"""The search kernel: plain Python that Cython compiles with the C types of the .pxd file beside each module.

It trades plainness for speed. Uncompiled it gives the same answers, some hundred times more slowly.
"""

from bot.ai.kernel import position

COMPILED = not position.__file__.endswith(".py")
