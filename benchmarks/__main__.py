"""Repeat every benchmark, each in a process of its own: `python -m benchmarks [NAME ...]`."""

import pkgutil
import subprocess
import sys

import benchmarks


def main(wanted: list[str]) -> str | None:
    """Gives what went wrong, if anything. A benchmark that fails does not stop the rest."""
    known = [module.name for module in pkgutil.iter_modules(benchmarks.__path__) if not module.name.startswith("_")]
    if unknown := [name for name in wanted if name not in known]:
        return f"There is no benchmark named {unknown[0]}. Choose from: {', '.join(known)}."
    failed = []
    for name in wanted or known:
        print(f"\n== python -m benchmarks.{name}", flush=True)
        if subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=False).returncode:
            failed.append(name)
    return f"Failed: {', '.join(failed)}." if failed else None


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
