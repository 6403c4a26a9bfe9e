"""No seat learns a secret, and none changes what is not its own."""

from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from tests import random_fights as some
from tests.rules.test_secrecy import twin_fights
from tests.seats.table import Table
from tests.support import do, step_of
from tracker.referee.seating import Withdraw
from tracker.rules.engine import events as ev
from tracker.rules.engine import steps
from tracker.rules.state.refusal import Refusal

GRIDS = st.sampled_from([None, "square", "hex"])


def as_a_phone_has_it(step):
    if isinstance(step, steps.Attack):
        return replace(step, modifier=0, distance=None if step.distance % 2 else step.distance)
    return replace(step, no_save=False, ap=None) if isinstance(step, steps.Move) else step


def probes(random, fight):
    guesses = [do("attack", target="Ghost 0"), do("use", item="Kit", target="Ghost 0")]
    guesses += [do("move", metres=1, towards="Ghost 0"), do("act", action="open_door", door=0)]
    tries = [as_a_phone_has_it(some.random_step(random, fight)) for _ in range(3)]
    return [*tries, step_of(random.choice(guesses))]


def told(table, name, tries, cell):
    """All that the phone can get out of the tracker before the GM answers."""
    found = [table.seating.places().free, table.sees(name), table.look(name, to=cell)]
    for step in tries:
        table.send(name, step)
        found += [table.look(name, step), table.sees(name)]
        table.say(name, Withdraw(table.message(name, step).id))
    return found


@settings(max_examples=15)
@given(some.generators, GRIDS)
def test_secrets_change_nothing_in_a_seats_data_previews_or_refusals(random, grid):
    tables = frozen = None
    for plain, secret, hidden_turn in twin_fights(random, grid):
        tables = tables or [Table(referee=each) for each in (plain, secret)]
        party = list(tables[0].seating.seats)
        if not party:
            return
        for table in tables:
            table.seating.follow(table.referee)
        if not (hidden_turn and frozen):
            asking = random.choice(party), probes(random, plain.history.fight), some.cell(random)
        seen = told(tables[1], *asking), tables[1].place(asking[0]).stamps
        frozen = (frozen or seen) if hidden_turn else None
        assert seen == (frozen or (told(tables[0], *asking), seen[1]))


def allowed(event, entry, me, before):
    """Another's state changes only by being attacked or given an item, or by a turn's passing."""
    if isinstance(entry.step, steps.EndTurn | steps.Delay):
        return before.active_id in (me, None)
    if not before.started:  # the first step starts the fight, and its first turn
        return True
    if not isinstance(event, ev.About):
        return isinstance(event, ev.DoorSet | ev.Offered)
    if event.who == me:
        return not isinstance(event, ev.Edited | ev.Left | ev.SaveWaived)
    harms = ev.Hurt | ev.WentDown | ev.ConditionSet | ev.Dropped
    helps = ev.Healed | ev.ConditionEnded | ev.ConditionSet
    kinds = {steps.Attack: harms, steps.Use: helps, steps.StepIn: ev.Interrupted}
    return isinstance(event, kinds.get(type(entry.step), ()))


@given(some.generators, GRIDS)
def test_no_seat_can_change_what_is_not_its_own(random, grid):
    referee = some.random_fight(random, 0, grid)
    for name in "AB":
        referee.play(steps.Set(who=name, side="players"))
    referee.play(steps.Disclose(map=True))
    table, history = Table(referee=referee, trusting=True), referee.history
    for _ in range(80):
        before, length = history.fight, history.length
        name = random.choice(
            [*"AB", *[w.name for w in [before.active] * 4 if w and w.name in "AB"]]
        )
        step = some.random_step(random, before)
        step = random.choice(
            [step, *[as_a_phone_has_it(step)] * 5, steps.Undo(), steps.Amend(1, None)]
        )
        if table.place(name).phone:
            table.send(name, replace(step, dice=(20, 1), seat=random.choice([None, "A", "B"])))
        assert history.length >= length
        for entry in history.since(length)[:1]:
            me = before.find(name)
            assert entry.by == me.id and isinstance(entry.step, steps.SeatStep)
            assert not any(
                getattr(entry.step, key, 0) for key in ("modifier", "force", "no_save", "ap")
            )
            assert all(allowed(event, entry, me.id, before) for event in entry.events), entry
            own_turn = before.active_id == me.id
            assert own_turn or me.in_ambush or isinstance(step, steps.Declare | steps.StepIn)
        if history.length == length:
            assert history.fight is before
            with suppress(Refusal):
                referee.play(
                    some.random_step(random, before) if random.random() < 0.5 else steps.EndTurn()
                )
            table.seating.drop_requests()
            table.seating.follow(referee)
