#!/usr/bin/env python3
"""Sets dS Tracker up in .venv, and starts it. It uses the standard library alone.

run.py [ARGUMENTS]   the tracker itself; see run.py --help
run.py test          the tests
run.py check         ruff, mypy and import-linter
run.py bench         the benchmarks
run.py screenshots   the pictures in docs/
run.py translate     update and compile the translations
"""

from __future__ import annotations

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
# Each task: the extra packages that it needs, and the modules that it runs.
TASKS = {
    "test": ("test", [["pytest"]]),
    "check": (
        "check",
        [["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["tools.layers"]],
    ),
    "bench": ("", [["benchmarks"]]),
    "screenshots": ("", [["tools.screenshots"]]),
    "translate": ("test", [["tools.translate"]]),
}
WITHOUT_QT = (
    "play",
    "show",
    "roster",
    "advise",
    "simulate",
    "map",
    "check",
    "translate",
    "--help",
    "-h",
    "--version",
)
# Debian names most libraries after their file; these are the rest.
DEBIAN_PACKAGES = {"libglib-2.0.so.0": "libglib2.0-0", "libgthread-2.0.so.0": "libglib2.0-0"}
# The catalogues need the packages that this script is here to install.
RUSSIAN = {
    "dS Tracker needs Python 3.11 or later.": "Для dS Tracker нужен Python 3.11 или новее.",
    "Making {}": "Создаётся {}",
    "Installing: {}": "Установка: {}",
    "This failed: {}": "Не удалось выполнить: {}",
    "Run this, then try again:\n  {}": "Выполните эту команду и повторите запуск:\n  {}",
    "Install these, then try again: {}": "Установите следующее и повторите запуск: {}",
}


def words(text: str, detail: object = "") -> str:
    russian = os.environ.get("LANG", "").startswith("ru")
    return (RUSSIAN[text] if russian else text).format(detail)


def call(*command: object) -> None:
    """Progress goes to standard error, which leaves standard output to the tracker."""
    environment = dict(os.environ, DEBIAN_FRONTEND="noninteractive")
    if subprocess.call([str(part) for part in command], stdout=sys.stderr, env=environment):
        sys.exit(words("This failed: {}", " ".join(map(str, command))))


def install_system(debian: list[str], fedora: list[str], names: list[str]) -> None:
    if shutil.which("apt-get"):
        install = ["apt-get", "install", "-y", "--no-install-recommends", *debian]
        commands = [["apt-get", "update"], install]
    elif shutil.which("dnf") and fedora:
        commands = [["dnf", "install", "-y", *fedora]]
    else:
        sys.exit(words("Install these, then try again: {}", ", ".join(names)))
    if os.geteuid():
        line = " && ".join(f"sudo {shlex.join(each)}" for each in commands)
        sys.exit(words("Run this, then try again:\n  {}", line))
    print(words("Installing: {}", ", ".join(names)), file=sys.stderr)
    for each in commands:
        call(*each)


def make_venv() -> None:
    import importlib.util

    if importlib.util.find_spec("ensurepip") is None:
        package = f"python3.{sys.version_info[1]}-venv"
        install_system([package], [], [package])
    print(words("Making {}", VENV), file=sys.stderr)
    call(sys.executable, "-m", "venv", "--clear", VENV)
    mark("venv")


def stamp(name: str) -> tuple[Path, bytes]:
    """A job is done for as long as its file holds the present pyproject.toml."""
    wanted = b"" if name == "venv" else (ROOT / "pyproject.toml").read_bytes()
    return VENV / f"ready-{name}", wanted


def is_done(name: str) -> bool:
    path, wanted = stamp(name)
    return PYTHON.exists() and path.exists() and path.read_bytes() == wanted


def mark(name: str) -> None:
    path, wanted = stamp(name)
    path.write_bytes(wanted)


def install_packages(extra: str) -> None:
    import tomllib

    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    wanted = project["dependencies"] + project["optional-dependencies"].get(extra, [])
    print(words("Installing: {}", ", ".join(wanted)), file=sys.stderr)
    call(PYTHON, "-m", "pip", "install", "--disable-pip-version-check", *wanted)
    mark("packages")
    mark(f"packages{extra}")


def debian_package(library: str) -> str:
    name, _, version = library.lower().partition(".so.")
    return DEBIAN_PACKAGES.get(library, name + "-" * name[-1].isdigit() + version)


def install_qt_libraries(platform: str) -> None:
    qt = next(VENV.glob("lib/*/site-packages/PySide6/Qt"))
    parts = qt / f"plugins/platforms/libq{platform}.so", qt / "lib/libQt6Widgets.so.6"
    listing = subprocess.run(["ldd", *parts], capture_output=True, text=True, errors="replace")
    missing = sorted(set(re.findall(r"(\S+) => not found", listing.stdout)))
    if missing:
        debian = sorted({debian_package(each) for each in missing})
        install_system(debian, [f"{each}()(64bit)" for each in missing], missing)
    mark(platform)


def set_up(first_argument: str) -> None:
    extra = TASKS[first_argument][0] if first_argument in TASKS else ""
    if not is_done("venv"):
        make_venv()
    if not is_done(f"packages{extra}"):
        install_packages(extra)
    if sys.platform == "linux" and first_argument not in WITHOUT_QT:
        windowless = first_argument in TASKS or os.environ.get("QT_QPA_PLATFORM") == "offscreen"
        platform = "offscreen" if windowless else "xcb"
        if not is_done(platform):
            install_qt_libraries(platform)


def environment() -> dict[str, str]:
    return dict(os.environ, PYTHONPATH=str(ROOT))


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - this script is how an older Python is told
        sys.exit(words("dS Tracker needs Python 3.11 or later."))
    first = arguments[0] if arguments else ""
    set_up(first)
    if first in TASKS:
        commands = ([str(PYTHON), "-m", *module, *arguments[1:]] for module in TASKS[first][1])
        return max(abs(subprocess.call(each, cwd=ROOT)) for each in commands)
    command = [str(PYTHON), "-P", "-m", "tracker", *arguments]
    if os.name != "nt":
        os.execve(PYTHON, command, environment())
    return subprocess.call(command, env=environment())


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as error:
        sys.exit(words("This failed: {}", error))
