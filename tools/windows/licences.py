"""One text with the licences of everything that the package bundles."""

import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from tools.windows.supplies import PINS
from tracker.bundle import RESOURCES

# Qt's wheel has no texts for what is built into Qt, so they come from Debian's packages of those.
INSIDE_QT = {
    "double-conversion": "libdouble-conversion3",
    "FreeType": "libfreetype6",
    "HarfBuzz": "libharfbuzz0b",
    "libjpeg-turbo": "libjpeg62-turbo",
    "libpng": "libpng16-16",
    "libtiff": "libtiff6",
    "libwebp": "libwebp7",
    "MD4C": "libmd4c0",
    "PCRE2": "libpcre2-8-0",
}
_INSIDE_OUR_PROGRAMS = {"NSIS": "nsis", "the mingw-w64 runtime": "mingw-w64-common"}
_QT_WHEELS = "pyside6-essentials", "shiboken6"
_QT = """Qt, PySide6 and Shiboken are by The Qt Company Ltd. and others. They are used unchanged,
under the GNU Lesser General Public License, version 3, which follows with the General Public
License that it builds on. You may replace them, in ds-runtime\\packages.
Their source: https://download.qt.io/official_releases/
All that is built into Qt: https://doc.qt.io/qt-6/licenses-used-in-qt.html
Qt is based in part on the work of the Independent JPEG Group and of the FreeType Team.
"""
_Notice = tuple[str, str]


def _read(*paths: Path) -> str:
    return "\n".join(each.read_text(encoding="utf-8", errors="replace") for each in paths)


def _of_python(python: Path) -> Iterator[_Notice]:
    for name, pin in PINS["python"].items():
        record = json.loads(_read(python / f"conda-meta/{name}-{pin.replace('=', '-')}.json"))
        files = sorted(Path(record["extracted_package_dir"], "info/licenses").iterdir())
        texts = (each for each in files if each.suffix not in (".RTF", ".DOCX"))
        yield f"{name} {record['version']}", _read(*texts)


def _crates(bill: Path) -> Iterator[str]:
    for each in json.loads(_read(bill))["components"]:
        terms = ", ".join(licence["expression"] for licence in each["licenses"])
        yield f"It is built with {each['name']} ({terms}). {each.get('author', '')}"


def _of_wheels(wheels: Path) -> Iterator[_Notice]:
    for name, version in PINS["wheels"].items():
        if name not in _QT_WHEELS:
            about = wheels / f"{name.replace('-', '_')}-{version}.dist-info"
            files = (each for each in sorted(about.rglob("*")) if each.is_file())
            text = _read(*(each for each in files if re.match("LICEN|COPYING|NOTICE", each.name)))
            crates = (line for bill in about.glob("sboms/*.json") for line in _crates(bill))
            yield f"{name} {version}", "\n".join([text, *crates])


def _notices(python: Path, wheels: Path) -> Iterator[_Notice]:
    gnu = (Path("/usr/share/common-licenses", each) for each in ("LGPL-3", "GPL-3"))
    yield f"Qt, PySide6 and Shiboken {PINS['wheels'][_QT_WHEELS[0]]}", f"{_QT}\n{_read(*gnu)}"
    yield from _of_python(python)
    yield from _of_wheels(wheels)
    yield "DejaVu Sans Condensed", _read(RESOURCES / "fonts/LICENSE")
    for name, package in (INSIDE_QT | _INSIDE_OUR_PROGRAMS).items():
        yield name, _read(Path("/usr/share/doc", package, "copyright"))


def licences(python: Path, wheels: Path) -> str:
    notices = dict(_notices(python, wheels))
    if lacking := [name for name, text in notices.items() if not text.strip()]:
        sys.exit(f"No licence was found for {', '.join(lacking)}.")
    contents = "\n".join(["dS Tracker comes with these, each under its own licence:\n", *notices])
    rule = "=" * 79
    parts = (f"{rule}\n{name}\n{rule}\n\n{text}" for name, text in notices.items())
    return "\n\n".join([contents, *parts])
