"""Small maps and pictures, made afresh for each test."""

import base64
import json
import struct

from PySide6.QtCore import QBuffer
from PySide6.QtGui import QImage

SECRET = b"55.7558N 37.6173E"


def picture_bytes(kind="png", width=80, height=60, ink=0xFFFF00FF):
    image, buffer = QImage(width, height, QImage.Format.Format_ARGB32), QBuffer()
    image.fill(ink)
    image.setText("Comment", SECRET.decode())
    assert image.save(buffer, kind)
    return bytes(buffer.data().data())


def phone_photo():
    """Lying on its side, as its EXIF says, and followed by a video."""
    turned = struct.pack(">HHIHH", 0x112, 3, 1, 6, 0)
    exif = b"Exif\0\0MM\0*" + struct.pack(">IH", 8, 1) + turned + bytes(4) + SECRET
    jpeg = picture_bytes("jpeg")
    video = b"\0\0\0\x18ftypmp42\xff\xda" + SECRET
    return jpeg[:2] + b"\xff\xe1" + struct.pack(">H", len(exif) + 2) + exif + jpeg[2:] + video


def points(*pairs):
    return [{"x": x, "y": y} for x, y in pairs]


def vtt_at(path, kind="png", **changes):
    """4 by 3 cells, cropped from a larger map: a wall down x = 2, with a door in its middle."""
    origin, size = points((10, 20), (4, 3))
    data = {
        "format": 0.3,
        "resolution": {"map_origin": origin, "map_size": size, "pixels_per_grid": 20},
        "line_of_sight": [points((12, 20), (12, 21)), points((12, 22), (12, 23), (12, 23))],
        "objects_line_of_sight": [points((50, 50), (51, 50))],
        "portals": [{"bounds": points((12, 21), (12, 22)), "closed": True, "rotation": 0}],
        "lights": [],
        "image": base64.b64encode(picture_bytes(kind)).decode(),
    }
    path.write_text(json.dumps(data | changes))
    return path
