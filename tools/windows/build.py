"""Builds the installer and the portable zip into dist/."""

import shutil
import sys
import zipfile
from pathlib import Path

from tools.windows import artwork, runtime, supplies
from tools.windows.licences import INSIDE_QT, licences
from tools.windows.supplies import HERE, PINS, ROOT, WORK, call, emptied, mingw, stage
from tracker import __version__

NAME = "dS Tracker"
FILES = WORK / NAME
INSTALLER = ROOT / "dist" / f"ds-tracker-{__version__}-setup.exe"
PORTABLE = ROOT / "dist" / f"ds-tracker-{__version__}-portable.zip"
MOST_MEGABYTES = 50
PACKAGES = "nsis", supplies.COMPILER, *INSIDE_QT.values()
_ICON, _BANNER = WORK / "app.ico", WORK / "banner.bmp"


def _for_notepad(text: str) -> bytes:
    return text.replace("\n", "\r\n").encode("utf-8-sig")


def _build_launchers() -> None:
    _ICON.write_bytes(artwork.icon())
    version = f"-DVERSION={__version__.replace('.', ',')},0", f"-DVERSION_TEXT={__version__}"
    shutil.copy(HERE / "launcher.rc", WORK)
    shutil.copy(HERE / "launcher.manifest", WORK)
    mingw("windres", *version, "launcher.rc", "launcher.o", cwd=WORK)
    names = f'-DRUNTIME="{runtime.FOLDER}"', f'-DPYTHON="{runtime.PYTHON}"'
    # As much stack as python.exe has: Python's limit on recursion counts on it.
    how = "-municode", "-Os", "-s", "-Wall", "-Wl,--stack,4194304"
    common = *how, *names, HERE / "launcher.c", WORK / "launcher.o"
    mingw("gcc", *common, "-mwindows", "-o", FILES / f"{NAME}.exe")
    mingw("gcc", *common, "-DCONSOLE", "-o", FILES / "ds-tracker.exe")


def _build_installer() -> None:
    artwork.write_banner(_BANNER)
    values = {
        "VERSION": __version__,
        "FILES": FILES,
        "RUNTIME": runtime.FOLDER,
        "ICON": _ICON,
        "BANNER": _BANNER,
        "OUTPUT": INSTALLER,
    }
    defined = (f"-D{name}={value}" for name, value in values.items())
    call("makensis", "-V2", "-WX", "-INPUTCHARSET", "UTF8", *defined, HERE / "installer.nsi")


def _build_portable() -> None:
    with zipfile.ZipFile(PORTABLE, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for path in sorted(FILES.rglob("*")):
            archive.write(path, path.relative_to(WORK))
        note = (HERE / "portable.txt").read_text(encoding="utf-8")
        archive.writestr(f"{NAME}/data/README.txt", _for_notepad(note))


def weighed(path: Path) -> str:
    megabytes = path.stat().st_size / 1e6
    if megabytes > MOST_MEGABYTES:
        path.unlink()
        sys.exit(f"{path.name} came to {megabytes:.1f} MB, past the limit of {MOST_MEGABYTES}.")
    return f"{path}: {megabytes:.1f} MB"


def main() -> None:
    supplies.need(PACKAGES)
    with stage("Fetching Python and the wheels"):
        python = supplies.windows_packages(WORK / "python", PINS["python"])
        wheels = supplies.windows_wheels(WORK / "wheels")
        if unpinned := supplies.unpinned(wheels):
            sys.exit(f"Pin these in {HERE / 'pins.toml'}: {', '.join(unpinned)}")
    with stage("Putting the program together"):
        runtime.assemble(emptied(FILES) / runtime.FOLDER, python, wheels)
        (FILES / "Licences.txt").write_bytes(_for_notepad(licences(python, wheels)))
        _build_launchers()
    with stage("Packing"):
        INSTALLER.parent.mkdir(exist_ok=True)
        _build_installer()
        _build_portable()
    print(weighed(INSTALLER), weighed(PORTABLE), sep="\n")


if __name__ == "__main__":
    main()
