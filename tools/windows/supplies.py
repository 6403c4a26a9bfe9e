"""Getting what the package is made of, and the tools that make it."""

import re
import shutil
import subprocess
import sys
import tomllib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from importlib.metadata import distributions
from pathlib import Path
from time import monotonic

import run

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
WORK = ROOT / "build" / "windows"
PINS: dict[str, dict[str, str]] = tomllib.loads((HERE / "pins.toml").read_text(encoding="utf-8"))
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
PYTHON_VERSION = ".".join(PINS["python"]["python"].split(".")[:2])
COMPILER = "gcc-mingw-w64-x86-64-win32"
_PATIENCE = 900


@contextmanager
def stage(name: str) -> Iterator[None]:
    print(f"{name}... ", end="", flush=True)
    began = monotonic()
    yield
    print(f"{monotonic() - began:.0f} s", flush=True)


def call(*command: object, cwd: Path | None = None) -> str:
    """What it printed. If it fails, that is shown and the task ends."""
    words = [str(part) for part in command]
    done = subprocess.run(
        words, cwd=cwd, capture_output=True, text=True, errors="replace", timeout=_PATIENCE
    )
    if done.returncode:
        sys.exit(f"\n{done.stdout}{done.stderr}This failed: {' '.join(words)}")
    return done.stdout


def emptied(folder: Path) -> Path:
    if folder.exists():
        shutil.rmtree(folder)
    folder.mkdir(parents=True)
    return folder


def need(packages: Iterable[str]) -> None:
    """Debian's packages, and micromamba."""
    if not shutil.which("dpkg-query"):
        sys.exit("This task needs Debian 12, which may be in a container or in WSL.")
    if not shutil.which("micromamba"):
        sys.exit(
            "This task needs micromamba on the PATH, to fetch Python for Windows. Install it as\n"
            "https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html says."
        )
    listing = call("dpkg-query", "--show", "--showformat=${Package} ${db:Status-Status}\n")
    if missing := [each for each in packages if f"{each} installed" not in listing.splitlines()]:
        run.install_system(missing, [], missing)


def conda(folder: Path, *specs: str) -> Path:
    """The downloads are kept in build/, where their licences are read from too."""
    if folder.exists():
        shutil.rmtree(folder)
    create = "create", "--yes", "--root-prefix", WORK / "downloads", "--prefix", folder
    call("micromamba", *create, "--override-channels", "--channel=conda-forge", *specs)
    return folder


def windows_packages(folder: Path, pins: dict[str, str]) -> Path:
    specs = (f"{name}={pin}" for name, pin in pins.items())
    conda(folder, "--platform=win-64", "--no-deps", "--no-pyc", *specs)
    # micromamba adds pip in Linux's layout, and to wine its lib/ would be Python's Lib/.
    shutil.rmtree(folder / "lib", ignore_errors=True)
    return folder


def plain_name(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name).lower()


def windows_wheels(folder: Path, *further: str) -> Path:
    """pyproject.toml is asked too, so that a pin which it does not allow is refused."""
    pinned = (f"{name}=={version}" for name, version in PINS["wheels"].items())
    target = "--platform=win_amd64", f"--python-version={PYTHON_VERSION}", "--only-binary=:all:"
    install = "install", "--no-compile", "--target", emptied(folder)
    call(
        sys.executable, "-m", "pip", *install, *target, *pinned, *PROJECT["dependencies"], *further
    )
    return folder


def unpinned(wheels: Path) -> list[str]:
    found = {plain_name(each.name) for each in distributions(path=[str(wheels)])}
    return sorted(found - PINS["wheels"].keys())


def mingw(tool: str, *arguments: object, cwd: Path | None = None) -> str:
    return call(f"x86_64-w64-mingw32-{tool}", *arguments, cwd=cwd)


def imports(binary: Path) -> dict[str, list[str]]:
    """The functions that a Windows program or library takes from each DLL."""
    tables = re.findall(r"DLL Name: (\S+)\n.*\n((?:\t.+\n)*)", mingw("objdump", "-p", binary))
    return {dll.lower(): re.findall(r"\d+  (\w+)", table) for dll, table in tables}
