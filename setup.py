"""Compiles the search kernel. Without a C compiler the install goes on, and the kernel runs as plain Python."""

import os
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

KERNEL = Path("bot/ai/kernel")
HEADERS = {"bits", "codes", "lanes"}  # their .pxd files hold inline C, so there is nothing to compile
# At -O3, GCC 12 interleaves the loops that sum the policy's rows, and then fails to vectorise them.
FLAGS = [] if sys.platform == "win32" else ["-O2", "-ftree-vectorize", "-fpeel-loops", "-fno-wrapv", "-g0"]

extensions = cythonize(
    [
        Extension(f"bot.ai.kernel.{types.stem}", [types.with_suffix(".py").as_posix()], extra_compile_args=FLAGS)
        for types in sorted(KERNEL.glob("*.pxd"))
        if types.stem not in HEADERS
    ],
    build_dir="build",
    force=True,  # Cython does not notice a change in the HEADERS, and a stale module would crash
    compiler_directives={
        "language_level": 3,
        "annotation_typing": False,  # the annotations are for mypy; the C types are in the .pxd files
        "infer_types": True,
        "boundscheck": False,
        "wraparound": False,
        "initializedcheck": False,
        "cdivision": True,
        "auto_pickle": False,
    },
)
for extension in extensions:
    extension.optional = True  # cythonize drops it if it is set earlier

setup(ext_modules=extensions, options={"build_ext": {"parallel": os.cpu_count()}})
