import os
import subprocess
import sys
import time
from multiprocessing import active_children

import pytest

from tests.support import ROOT
from tracker.referee.workers import WorkerDied, Workers


def test_answers_come_in_the_order_asked():
    orders = [range(3_000_000), range(3), range(4)]
    assert list(Workers(2).answers(sum, orders)) == list(map(sum, orders))
    assert active_children() == []


def test_a_death_and_a_fault_are_both_raised():
    with pytest.raises(WorkerDied):
        list(Workers(1).answers(os._exit, [1]))
    with pytest.raises(ValueError, match="literal"):
        list(Workers(1).answers(int, ["x"]))


def test_stopping_does_not_wait_for_the_work():
    workers = Workers(1)
    answers = workers.answers(time.sleep, [0, 3600])
    next(answers)
    workers.stop()
    assert (list(answers), active_children()) == ([], [])


@pytest.mark.skipif(sys.platform == "win32", reason="it has no niceness")
def test_workers_give_way_after_their_first_answer():
    usual, lower = os.nice(0), min(19, os.nice(0) + 5)
    assert list(Workers(1, low_priority=True).answers(os.nice, [0] * 3)) == [usual, lower, lower]


def test_a_busy_worker_ends_with_its_parent():
    program = (
        "import os, time; from tracker.referee.workers import Workers;"
        "answers = Workers(1).answers(time.sleep, [0, 90]); next(answers); os._exit(0)"
    )
    # The worker shares the parent's output, which stays open for as long as either lives.
    subprocess.run([sys.executable, "-c", program], cwd=ROOT, capture_output=True, timeout=60)
