"""What can be known of the Windows package without building it. .ci/run builds and tries it."""

import struct

import pytest
from packaging.requirements import Requirement
from PySide6.QtGui import QImage

from tools.windows import artwork, build
from tools.windows.supplies import HERE, PINS, PROJECT, plain_name
from tracker.storage.kinds import ENCOUNTER_SUFFIX


def test_every_dependency_is_pinned_at_a_version_that_is_allowed():
    for each in map(Requirement, PROJECT["dependencies"]):
        assert PINS["wheels"][plain_name(each.name)] in each.specifier


def test_the_installer_claims_the_suffix_of_an_exported_encounter():
    assert f'Classes\\{ENCOUNTER_SUFFIX}"' in (HERE / "installer.nsi").read_text(encoding="utf-8")


def test_the_icon_is_drawn_at_each_size(qapp):
    icon, sizes = artwork.icon(), []
    for number in range(icon[4]):
        image_bytes, offset = struct.unpack_from("<2I", icon, 14 + 16 * number)
        image = QImage.fromData(icon[offset : offset + image_bytes])
        assert image.pixelColor(image.rect().center()).alpha() == 255
        sizes.append(image.width())
    assert {16, 32, 48, 256} <= set(sizes)


def test_a_package_past_the_limit_is_not_left_to_be_given_out(tmp_path):
    with (path := tmp_path / "setup.exe").open("wb") as file:
        file.truncate(50_000_001)
    with pytest.raises(SystemExit, match="past the limit of 50"):
        build.weighed(path)
    assert not path.exists()
