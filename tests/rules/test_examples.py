import json

import pytest

from tests.support import EXAMPLES, assert_matches, load
from tracker.cli.main import main
from tracker.rules.mechanics.rolls import range_band, range_penalty


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_example_gives_its_expect(path, capsys):
    expect = load(path)["expect"]
    status = main(["play", str(path)])
    assert_matches(json.loads(capsys.readouterr().out), expect)
    assert status == (1 if expect["refused"] else 0)


# The book's bands for penalties 1 to 10, as printed.
PRINTED = {
    2: "3-4 5-6 7-8 9-10 11-12 13-14 15-16 17-18 19-20 21-22",
    3: "4-6 7-9 10-12 13-14 15-18 19-21 22-24 25-27 29-30 31-33",
    4: "5-8 6-12 13-16 17-20 21-24 25-28 29-32 33-36 37-40 41-44",
    5: "6-10 11-15 16-20 21-25 26-30 31-35 36-40 41-45 46-50 51-55",
    6: "7-12 13-18 19-24 25-30 31-36 37-42 43-48 49-54 55-60 61-66",
    8: "9-16 17-24 25-32 33-40 41-48 49-56 57-64 65-72 73-80 81-88",
    10: "11-20 21-30 31-40 41-50 51-60 61-70 71-80 81-90 91-100 101-110",
    12: "13-24 25-36 37-48 49-60 61-72 73-84 85-96 97-108 109-120 121-132",
}
MISPRINTS = {(3, 4): (13, 15), (3, 5): (16, 18), (3, 9): (28, 30), (4, 2): (9, 12)}


@pytest.mark.parametrize("coefficient", PRINTED)
def test_range_table(coefficient):
    assert range_penalty(0, coefficient) == range_penalty(coefficient, coefficient) == 0
    for penalty, band in enumerate(PRINTED[coefficient].split(), 1):
        near, far = MISPRINTS.get((coefficient, penalty)) or map(int, band.split("-"))
        assert range_band(penalty, coefficient) == (near, far)
        assert {range_penalty(metres, coefficient) for metres in range(near, far + 1)} == {penalty}
