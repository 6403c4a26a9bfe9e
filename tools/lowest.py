"""The tests, with the lowest versions that pyproject.toml allows. Any arguments go to pytest."""

import re
import subprocess
import sys
import tomllib
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / "build" / "lowest"


def lowest(requirement: str) -> str:
    bounded = re.match(r"([\w.-]+)>=([\d.]+)", requirement)
    if not bounded:
        sys.exit(f"{requirement} names no lowest version in pyproject.toml.")
    return f"{bounded[1]}=={bounded[2]}"


def main(arguments: list[str]) -> int:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    wanted = [*map(lowest, project["dependencies"] + project["optional-dependencies"]["test"])]
    print("Installing:", ", ".join(wanted), flush=True)
    venv.create(VENV, clear=True, symlinks=sys.platform != "win32")
    python = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
    pip = sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check", "--python", python
    tests = python, "-m", "pytest", "-o", "cache_dir=build/lowest-cache", *arguments
    return subprocess.call([*pip, "install", *wanted]) or subprocess.call(tests, cwd=ROOT)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
