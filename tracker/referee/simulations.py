"""Many simulated fights, in worker processes."""

import os
from collections import deque
from collections.abc import Generator, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from multiprocessing import get_context
from typing import NamedTuple

from msgspec.structs import replace

from tracker.rules.engine import events as ev
from tracker.rules.engine import steps
from tracker.rules.engine.entry import Entry
from tracker.rules.state.fight import Fight
from tracker.rules.state.timeline import Shot
from tracker.tactics.simulation import Result, Simulation

MAX_FIGHTS = 1_000_000
_FIRST_BATCH, _LARGEST_BATCH = 2, 32  # small at first, so that an estimate comes soon


class WorkerDied(Exception):
    pass


class Trial(NamedTuple):
    start: Fight
    distance: int
    seed: int
    keep: bool = False


class Played(NamedTuple):
    number: int
    result: Result
    entries: list[Entry]  # only if the trial keeps them


def play(trial: Trial, number: int) -> Played:
    simulation = Simulation(trial.start, trial.distance, trial.seed, number)
    result = simulation.play()
    return Played(number, result, list(map(_spelt_out, simulation.entries)) if trial.keep else [])


def _spelt_out(entry: Entry) -> Entry:
    """With the distance that the map gave."""
    for event in entry.events if isinstance(entry.step, steps.Attack) else ():
        if isinstance(event, ev.Acted) and isinstance(event.deed, Shot):
            return replace(entry, step=replace(entry.step, distance=event.deed.distance))
    return entry


def _batch(trial: Trial, numbers: range) -> list[Played]:
    return [play(trial, number) for number in numbers]


def _batches(fights: int, jobs: int) -> Iterator[range]:
    first = 1
    while first <= fights:
        size = max(_FIRST_BATCH, min(first // (2 * jobs), _LARGEST_BATCH))
        yield range(first, min(first + size, fights + 1))
        first += size


def cores() -> int:
    return os.cpu_count() or 1


def pool(jobs: int) -> ProcessPoolExecutor:
    return ProcessPoolExecutor(jobs, get_context("spawn"))


def in_workers(
    workers: ProcessPoolExecutor, jobs: int, trial: Trial, fights: int
) -> Generator[list[Played], None, None]:
    """In order, with few batches under way at once. Closing it cancels the rest."""
    waiting: deque[Future[list[Played]]] = deque()
    try:
        for numbers in _batches(fights, jobs):
            waiting.append(workers.submit(_batch, trial, numbers))
            if len(waiting) > 2 * jobs:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    except BrokenProcessPool as error:
        raise WorkerDied from error
    finally:
        for each in waiting:
            each.cancel()


def simulate(trial: Trial, fights: int, jobs: int) -> Iterator[Played]:
    """Raises WorkerDied. One job needs no worker."""
    if jobs == 1:
        yield from (play(trial, number) for number in range(1, fights + 1))
        return
    with pool(jobs) as workers:
        for batch in in_workers(workers, jobs, trial, fights):
            yield from batch
