"""Brings resources/locale/ru.po up to date with the source, and compiles it to ru.mo."""

import ast
import sys
from io import BytesIO

from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from tracker.bundle import RESOURCES
from tracker.storage.samples import bundled

PO, MO = RESOURCES / "locale" / "ru.po", RESOURCES / "locale" / "ru.mo"
MARKERS = "_", "N_", "ngettext"


def source_messages() -> Catalog:
    found = Catalog()
    for path in sorted((RESOURCES.parent / "tracker").rglob("*.py")):
        # Babel's own extractor does not look inside f-strings on Python 3.11.
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") in MARKERS:
                texts = tuple(each.value for each in node.args if isinstance(each, ast.Constant))
                if texts:
                    found.add(texts[:2] if len(texts) > 1 else texts[0])

    def note(name: str) -> str:
        found.add(name)
        return name

    for path in sorted(RESOURCES.glob("*.json")):
        bundled(path.name, note)
    return found


def russian() -> Catalog:
    with PO.open("rb") as file:
        return read_po(file, locale="ru")


def untranslated(catalogue: Catalog) -> list[object]:
    def forms(string: object) -> list[object]:
        return list(string) if isinstance(string, list | tuple) else [string]

    return [
        each.id for each in catalogue if each.id and (each.fuzzy or not all(forms(each.string)))
    ]


def compiled(catalogue: Catalog) -> bytes:
    output = BytesIO()
    write_mo(output, catalogue)
    return output.getvalue()


def main() -> int:
    catalogue = russian()
    catalogue.update(source_messages(), no_fuzzy_matching=True, update_creation_date=False)
    with PO.open("wb") as file:
        write_po(file, catalogue, width=100, ignore_obsolete=True, sort_output=True)
    MO.write_bytes(compiled(russian()))
    for message in untranslated(catalogue):
        print(f"Not translated: {message!r}")
    return bool(untranslated(catalogue))


if __name__ == "__main__":
    sys.exit(main())
