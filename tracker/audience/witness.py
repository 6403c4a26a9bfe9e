"""What the players have witnessed, kept up step by step."""

from collections.abc import Iterator
from itertools import islice

from msgspec.structs import replace

from tracker.rules.engine import events as ev
from tracker.rules.engine.fold import fold_all
from tracker.rules.state.fight import Fight
from tracker.rules.state.timeline import Shot, Task
from tracker.rules.state.values import Value

# More than is shown, so that hiding someone afterwards leaves no gap.
_REMEMBERED = 24
_AMBUSH = "ambush"  # its stored id: opening a fight consults no table


class News(Value):
    """A public outcome. It has no field for a die, a total or an AC."""

    kind: str
    who: int
    target: int | None = None
    what: str = ""
    count: int = 0
    damage: int = 0
    down: bool = False
    step: int = 0  # the same for all that one step did. Only steps with news are counted


class Audience(Value):
    # The fight itself, except that the clock stands for all in sight during a hidden turn.
    stage: Fight = Fight()
    marked: tuple[int, ...] = ()  # the latest in sight to have had the turn, oldest first
    news: tuple[News, ...] = ()


def watch(audience: Audience, events: tuple[ev.Event, ...], fight: Fight) -> Audience:
    """The audience after a step whose `events` led to `fight`."""
    stage, marked, active = fight, audience.marked, fight.active
    if not fight.started:
        marked = tuple(islice((w.id for w in fight.in_order() if not w.hidden and not w.down), 1))
    elif active and active.hidden:
        stage = fold_all(audience.stage, (e for e in events if not _on_the_clock(fight, e)))
    elif active and marked[-1:] != (active.id,):
        marked = (*marked[-_REMEMBERED:], active.id)
    news: list[News] = []
    earlier = audience.news
    for event in events:
        if isinstance(event, ev.Edited) and event.changes.hidden is True:
            earlier = tuple(_without(earlier, event.who))
        elif isinstance(event, ev.Left) and event.fled and _in_sight(audience.stage, event.who):
            news.append(News("fled", event.who))
        elif isinstance(event, ev.About) and _in_sight(fight, event.who):
            if isinstance(event, ev.WentDown):
                _note_down(news, event.who)
            else:
                news.extend(_news(fight, event, events))
    if not news:
        return Audience(stage, marked, earlier)
    step = earlier[-1].step + 1 if earlier else 0
    oldest = earlier[-_REMEMBERED:][0].step if earlier else 0
    kept = (each for each in earlier if each.step >= oldest)
    return Audience(stage, marked, (*kept, *(replace(each, step=step) for each in news)))


def _in_sight(fight: Fight, who: int) -> bool:
    return who in fight.combatants and not fight.combatants[who].hidden


def _on_the_clock(fight: Fight, event: ev.Event) -> bool:
    """Whether it would show the players that time has moved on."""
    unseen = isinstance(event, ev.About) and not _in_sight(fight, event.who)
    return isinstance(event, ev.ClockEvent) and not unseen


def _without(news: tuple[News, ...], hidden: int) -> Iterator[News]:
    for item in news:
        if hidden not in (item.who, item.target):
            yield item
        elif item.target and item.target != hidden and item.damage:
            yield News("hurt", item.target, damage=item.damage, down=item.down, step=item.step)


def _note_down(news: list[News], who: int) -> None:
    if news and news[-1].damage and (news[-1].target or news[-1].who) == who:
        news[-1] = replace(news[-1], down=True)
    else:
        news.append(News("down", who))


def _news(fight: Fight, event: ev.AboutEvent, step: tuple[ev.Event, ...]) -> Iterator[News]:
    who = event.who
    own = fight.combatants[who].side == "players"
    match event:
        case ev.Moved() if event.span.metres:
            yield News("move", who, what=event.span.what, count=event.span.metres)
        case ev.AttackRolled() if _in_sight(fight, event.shot.target):
            kind = "strike" if event.shot.weapon.melee else "shot"
            hits = event.hits or int(event.damage > 0)  # the GM may name damage for a miss
            yield News(kind, who, event.shot.target, count=hits, damage=event.damage)
        case ev.Hurt(cause="attack"):
            if not any(isinstance(e, ev.AttackRolled) and _in_sight(fight, e.who) for e in step):
                yield News("hurt", who, damage=event.amount)
        case ev.Hurt(cause="gm" | "condition") if event.amount:
            yield News("hurt", who, damage=event.amount)
        case ev.SaveRolled() if event.fell or event.ap_lost:
            yield News("fall" if event.fell else "stumble", who, damage=event.damage)
        case ev.PostureChanged():
            yield News("posture", who, what=event.to)
        case ev.Healed() if event.amount:
            yield News("healed", who)
        case ev.Reloaded():
            yield News("reload", who)
        case ev.ItemUsed() if own:
            yield News("custom", who, what=event.item)
        case ev.Acted(deed=Task() as task, owed=0):
            if task.door:
                yield News("opens" if task.door[1].door == "open" else "shuts", who)
            elif own or (task.listed and task.what != _AMBUSH):
                yield News("action" if task.listed else "custom", who, what=task.what)
        case ev.Acted(deed=Shot(at=tuple()), owed=0):
            if not any(
                isinstance(e, ev.AttackRolled) and _in_sight(fight, e.shot.target) for e in step
            ):
                yield News("blast", who)
        case ev.SkillRolled() if own:
            yield News("success" if event.success else "failure", who)
        case ev.Moved() | ev.AttackRolled() | ev.Hurt() | ev.SaveRolled() | ev.Healed():
            pass
        case ev.Acted() | ev.SkillRolled() | ev.ItemUsed() | ev.WentDown():
            pass
        case _:
            _never_news(event)


def _never_news(
    event: ev.TurnEvent
    | ev.LineupEvent
    | ev.ConditionSet
    | ev.ConditionWorked
    | ev.ConditionEnded
    | ev.Declared
    | ev.Locked
    | ev.CareTaken
    | ev.SaveWaived
    | ev.Measured
    | ev.Tired
    | ev.Dropped
    | ev.AmbushSet
    | ev.Drew
    | ev.Fired,
) -> None:
    """A new event fails the type check until it is given its news, or is listed here."""
