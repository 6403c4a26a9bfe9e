"""Moves, rolls and what came of them, in words."""

from tracker.rules.engine import events as ev
from tracker.rules.state.values import Terms
from tracker.text import names as words
from tracker.text.language import _, ngettext
from tracker.text.numbers import MINUS, dice, metres, number, points
from tracker.text.terms import armour_sum, spelt_out


def roll_words(die: int, terms: Terms, total: int) -> str:
    text = f"{spelt_out(die, terms)} = {number(total)}" if terms else str(die)
    return _("natural {sum}").format(sum=text) if die in (1, 20) else text


def damage_words(amount: int) -> str:
    return _("{n} damage").format(n=amount)


def move_words(distance: int, mode: str) -> str:
    return _("moves {n} m {manner}").format(n=distance, manner=words.mode_manner(mode))


def save_words(event: ev.SaveRolled) -> str:
    text = _("Agility save ({surface}): {sum} against {dc}.").format(
        surface=words.surface_name(event.surface),
        sum=roll_words(event.die, event.terms, event.total),
        dc=event.against,
    )
    outcome = [_("Falls") if event.fell else _("Stumbles") if event.ap_lost else _("Success")]
    if event.ap_lost:
        outcome.append(_("loses {ap}").format(ap=points(event.ap_lost)))
    if event.damage:
        outcome.append(damage_words(event.damage))
    if event.injury:
        counted = (
            _("{dice} for the {ap} covered")
            if event.only_covered
            else _("{dice} for the {ap} of the whole run")
        )
        outcome[-1] += f" ({counted.format(dice=dice(event.injury), ap=points(event.injury_ap))})"
    return f"{text} {', '.join(outcome)}"


def attack_words(melee: bool, target: str) -> str:
    return (_("strikes {target}") if melee else _("shoots {target}")).format(target=target)


def aim_words(event: ev.AttackRolled, names: dict[int, str]) -> str:
    shot = event.shot
    details = [shot.weapon.name, *([shot.variant.detail] if shot.variant else [])]
    if shot.distance is not None and not shot.weapon.melee:
        details.append(metres(shot.distance))
    if shot.sniper:
        details.append(_("sniper shot"))
    return _("{attack} ({details}): {sum} against AC {ac}.").format(
        attack=attack_words(shot.weapon.melee, names[shot.target])
        if shot.weapon.blast is None
        else _("catches in a blast: {target}").format(target=names[shot.target]),
        details=", ".join(details),
        sum=roll_words(event.die, event.terms, event.total),
        ac=armour_sum(event.armour),
    )


def hit_words(hits: int) -> str:
    if hits > 1:
        return ngettext("{n} hit", "{n} hits", hits)
    return _("Hit") if hits else _("Miss")


def outcome_words(event: ev.AttackRolled) -> str:
    if not event.hits and not event.damage:
        return hit_words(0)
    damage = damage_words(event.damage)
    if len(event.rolled) > 1 or (event.rolled and event.absorption):
        if event.absorption:
            each = (f"{number(roll)} {MINUS} {event.absorption}" for roll in event.rolled)
            sums = _("{rolls} absorbed").format(rolls=words.listed(list(each), 20))
        else:
            sums = words.listed([number(roll) for roll in event.rolled], 20)
        damage += f" ({sums})"
    return f"{hit_words(event.hits)}, {damage}"
