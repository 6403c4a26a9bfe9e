import io
import json
import zipfile

import pytest

from tests.map_files import phone_photo, picture_bytes
from tests.support import DATA, WATER_PUMP
from tracker.storage.kinds import Kind, kind_of

OFFICE = b"\xd0\xcf\x11\xe0" + bytes(600)


def zipped(*names):
    with zipfile.ZipFile(output := io.BytesIO(), "w") as archive:
        for name in names:
            archive.writestr(name, "")
    return output.getvalue()


CONTENTS = [
    ((DATA / "format-1.jsonl").read_bytes(), Kind.FIGHT),
    (WATER_PUMP.read_bytes(), Kind.SCRIPT),
    (WATER_PUMP.read_text(encoding="utf-8").encode("utf-16"), Kind.SCRIPT),
    (json.dumps({"image": "A" * 300_000, "resolution": {"map_size": {}}}).encode(), Kind.MAP),
    (zipped("encounter.json"), Kind.ENCOUNTER),
    (picture_bytes("webp"), Kind.PICTURE),
    (phone_photo(), Kind.PICTURE),
    ((DATA / "rosters" / "party.xlsx").read_bytes(), Kind.TABLE),
    ((DATA / "rosters" / "russian-excel.csv").read_bytes(), Kind.TABLE),
    ("Имя\tОД".encode("utf-16"), Kind.TABLE),
    (b"BMI,name\n20,Ann", Kind.TABLE),
    (OFFICE + "Workbook".encode("utf-16-le"), Kind.TABLE),
    (OFFICE + "WordDocument".encode("utf-16-le"), Kind.WORD),
    (zipped("word/document.xml"), Kind.WORD),
    (zipped("maps/cave.png"), Kind.ARCHIVE),
    (b"%PDF-1.7", Kind.PDF),
    (b"\0\0\0\x18ftypheic", Kind.OTHER_PICTURE),
    (b"\0\0\0\x18ftypmp42", Kind.MEDIA),
    (b"<!DOCTYPE html>", Kind.PAGE),
    (b'{"header": {"creation_build": "1"}}', Kind.DUNGEONDRAFT),
    (b'{"name": "Cave", "tokens": []}', Kind.JSON),
    (b"", Kind.EMPTY),
]


@pytest.mark.parametrize("name", ["file", "file.csv", "file.json", "file.png"])
def test_the_content_decides_and_not_the_name(tmp_path, name):
    for content, kind in CONTENTS:
        (tmp_path / name).write_bytes(content)
        assert kind_of(tmp_path / name) is kind, content[:40]


def test_the_name_decides_what_the_content_leaves_open(tmp_path):
    for name, kind in (("a.bin", Kind.UNKNOWN), ("a.png", Kind.PICTURE), ("a.uvtt", Kind.MAP)):
        (tmp_path / name).write_bytes(bytes(range(1, 200)))
        assert kind_of(tmp_path / name) is kind
