"""Compiles the search kernel. Without a C compiler the install goes on, and the kernel runs as plain Python."""

import os
import sys
from pathlib import Path
from subprocess import CalledProcessError

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import CompileError

sys.path.insert(0, str(Path(__file__).parent))
from bot import ROOT
from bot.kernel_build import KERNEL, modules, to_c

# At -O3, GCC 12 interleaves the loops that sum the policy's rows, and then fails to vectorise them.
FLAGS = [] if sys.platform == "win32" else ["-O2", "-ftree-vectorize", "-fpeel-loops", "-fno-wrapv", "-g0"]


class BuildKernel(build_ext):
    """Builds every module or none, since a compiled one cannot import a plain one."""

    def build_extensions(self) -> None:
        binaries = [Path(self.get_ext_fullpath(extension.name)) for extension in self.extensions]
        _remove(binaries)
        super().build_extensions()
        if not all(binary.exists() for binary in binaries):
            _remove(binaries)

    def build_extension(self, extension: Extension) -> None:
        try:
            extension.sources = [str(to_c(ROOT, extension.name.rpartition(".")[2]))]
        except CalledProcessError as failure:
            raise CompileError(failure.stderr.decode(errors="replace")) from None
        super().build_extension(extension)


def _remove(files: list[Path]) -> None:
    for file in files:
        file.unlink(missing_ok=True)


setup(
    ext_modules=[
        Extension(f"bot.ai.kernel.{module}", [f"{KERNEL}/{module}.py"], extra_compile_args=FLAGS, optional=True)
        for module in modules(ROOT)
    ],
    cmdclass={"build_ext": BuildKernel},
    options={"build_ext": {"parallel": os.cpu_count()}},
)
