"""Compiling the search kernel, for `setup.py` and `app.py`. It imports little, since a panel host has 256 MB."""

import hashlib
import shutil
import subprocess
import sys
import zipfile
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

from bot import ROOT

KERNEL = "bot/ai/kernel"
_HEADERS = {"bits", "codes", "lanes"}  # their .pxd files hold inline C, so there is nothing to compile
_BINARY = EXTENSION_SUFFIXES[0]  # names this version of Python and this kind of machine
_DIRECTIVES = (
    "language_level=3",
    "annotation_typing=False",  # the annotations are for mypy; the C types are in the .pxd files
    "infer_types=True",
    "boundscheck=False",
    "wraparound=False",
    "initializedcheck=False",
    "cdivision=True",
    "auto_pickle=False",
)


def modules(root: Path) -> list[str]:
    return sorted({types.stem for types in (root / KERNEL).glob("*.pxd")} - _HEADERS)


def to_c(root: Path, module: str) -> Path:
    """The module's C file, from the root. Cython takes some 200 MB and keeps it, so each has a process to itself."""
    c_file = _build_folder(root) / f"{module}.c"
    if not (root / c_file).exists():
        draft = root / c_file.with_suffix(".draft")
        draft.parent.mkdir(parents=True, exist_ok=True)
        cython = [sys.executable, "-m", "cython", "-X", ",".join(_DIRECTIVES), f"{KERNEL}/{module}.py"]
        subprocess.run([*cython, "-o", draft], cwd=root, check=True, capture_output=True)
        draft.replace(root / c_file)
    return c_file


def provide(root: Path = ROOT) -> None:
    """Put a compiled kernel beside its source, from a wheel in `wheels/` or else with the machine's C compiler.

    It tries once for each version of the source. Even a try that is killed counts, so that the next start gets by.
    """
    stamp, wanted = root / KERNEL / ".built", f"{_fingerprint(root)}{_BINARY}"
    if not stamp.exists() or stamp.read_text("ascii") != wanted:
        _remove_binaries(root)  # they would be imported in place of the newer source
        stamp.write_text(wanted, "ascii")
        try:
            if not _unpack_a_wheel(root):
                _compile(root)
        except KeyboardInterrupt:
            stamp.unlink()
            raise
    if not all((root / KERNEL / f"{module}{_BINARY}").exists() for module in modules(root)):
        _remove_binaries(root)
        _say(
            "The search kernel is not compiled, so the expert computer is weaker. "
            f"Use a release's twentynine.zip, or install a C compiler and delete {stamp}"
        )


def _unpack_a_wheel(root: Path) -> bool:
    binaries = [f"{KERNEL}/{module}{_BINARY}" for module in modules(root)]
    for path in root.glob("wheels/*.whl"):
        with zipfile.ZipFile(path) as wheel:
            if set(binaries) <= set(wheel.namelist()) and _fingerprint(zipfile.Path(wheel)) == _fingerprint(root):
                wheel.extractall(root, binaries)
                return True
    return False


def _compile(root: Path) -> None:
    _say("Compiling the search kernel. This takes a few minutes, once.")
    folder = _build_folder(root)
    build = ["build_ext", "--inplace", "--parallel=1", f"--build-lib={folder}", f"--build-temp={folder}"]
    try:
        for module in modules(root):  # here, so that setuptools is not in memory too
            to_c(root, module)
        subprocess.run([sys.executable, "setup.py", *build], cwd=root, check=True, capture_output=True)
    except subprocess.CalledProcessError as failure:
        _say(failure.stderr.decode(errors="replace").strip().rpartition("\n")[2] or "It was killed.")
    shutil.rmtree(root / folder, ignore_errors=True)


def _remove_binaries(root: Path) -> None:
    for file in (root / KERNEL).iterdir():
        if file.suffix in (".so", ".pyd"):
            file.unlink()


def _build_folder(root: Path) -> Path:
    """Named for the source, since Cython does not notice a change in a header, and a stale module would crash."""
    return Path("build", f"kernel-{_fingerprint(root)}")


def _fingerprint(root: Path | zipfile.Path) -> str:
    sources = (file for file in (root / KERNEL).iterdir() if file.name.endswith((".py", ".pxd")))
    texts = sorted((file.name, file.read_text(encoding="utf-8")) for file in sources)
    return hashlib.sha256(ascii((_DIRECTIVES, texts)).encode()).hexdigest()[:12]


def _say(text: str) -> None:
    print(text, file=sys.stderr)  # noqa: T201 - the log has not started
