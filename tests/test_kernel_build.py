import shutil
import subprocess
import sys
import sysconfig
import zipfile
from importlib.machinery import EXTENSION_SUFFIXES

import pytest

from bot import ROOT, kernel_build
from bot.kernel_build import KERNEL, provide

BINARY = f"{KERNEL}/one{EXTENSION_SUFFIXES[0]}"
needs_a_compiler = pytest.mark.skipif(
    not shutil.which((sysconfig.get_config_var("CC") or "cl").split()[0]), reason="there is no C compiler"
)


@pytest.fixture
def root(tmp_path):
    """The real build, with a kernel of one tiny module."""
    (tmp_path / KERNEL).mkdir(parents=True)
    for file in ("setup.py", "bot/__init__.py", "bot/kernel_build.py"):
        shutil.copy(ROOT / file, tmp_path / file)
    for file in ("bot/ai/__init__.py", f"{KERNEL}/__init__.py", f"{KERNEL}/one.pxd"):
        (tmp_path / file).touch()
    (tmp_path / KERNEL / "one.py").write_text("ANSWER = 28\n")
    return tmp_path


def add_wheel(root, name, binary=BINARY, source="ANSWER = 28\r\n"):
    (root / "wheels").mkdir(exist_ok=True)
    with zipfile.ZipFile(root / "wheels" / f"{name}.whl", "w") as wheel:
        for file, text in {"__init__.py": "", "one.pxd": "", "one.py": source}.items():
            wheel.writestr(f"{KERNEL}/{file}", text)
        wheel.writestr(binary, name)


@needs_a_compiler
def test_it_compiles_once_for_each_version_of_the_source(root, capsys):
    add_wheel(root, "older")
    provide(root)
    (root / KERNEL / "one.py").write_text("ANSWER = 29\n")
    provide(root)
    provide(root)
    assert capsys.readouterr().err == "Compiling the search kernel. This takes a few minutes, once.\n"
    ask = "from bot.ai.kernel import one; print(one.ANSWER, one.__file__)"
    assert subprocess.check_output([sys.executable, "-c", ask], cwd=root, text=True) == f"29 {root / BINARY}\n"
    assert not list((root / "build").iterdir())


def test_the_wheel_for_this_source_and_machine_is_used(root, capsys):
    add_wheel(root, "elsewhere", binary=f"{KERNEL}/one.cp399-other.pyd")
    add_wheel(root, "newer", source="ANSWER = 29\n")
    add_wheel(root, "ours")
    provide(root)
    assert (root / BINARY).read_text() == "ours"
    assert capsys.readouterr().err == ""


def test_with_no_compiler_it_tries_once_and_leaves_nothing_stale(root, capsys, monkeypatch):
    monkeypatch.setenv("CC", "no-such-compiler")
    (root / BINARY).write_text("stale")
    provide(root)
    provide(root)
    said = capsys.readouterr().err
    assert (said.count("Compiling"), said.count("is not compiled")) == (1, 2)
    assert not (root / BINARY).exists()


@needs_a_compiler
def test_an_install_has_every_module_or_none(root):
    (root / KERNEL / "two.py").write_text("")
    (root / KERNEL / "two.pxd").write_text("not Cython")
    build = subprocess.run([sys.executable, "setup.py", "build_ext", "-i"], cwd=root, check=True, capture_output=True)
    assert b"two.pxd" in build.stderr
    assert list(root.rglob("one.o"))
    assert not list(root.rglob("*.so"))


def test_after_ctrl_c_it_tries_again(root, monkeypatch):
    def interrupt(*_args, **_options):
        raise KeyboardInterrupt

    monkeypatch.setattr(kernel_build.subprocess, "run", interrupt)
    for _start in range(2):
        with pytest.raises(KeyboardInterrupt):
            provide(root)
