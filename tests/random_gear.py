"""Random sheets that use every figure of gear, with names that a table could misread."""

import msgspec

from tracker.rules.state.sheet import Sheet

NAMES = ["Нож", "нож", "no", "Нет", "'no", "nothing", "—", "=1+1", "10", 'a;"b",c', "<b>R&D"]
DICE = ["1d6", "2d4+1", "-1d4+9", "0", "4"]


def some(random, **choices):
    return {key: random.choice(each) for key, each in choices.items() if random.random() < 0.5}


def names(random):
    return random.sample(NAMES, random.randint(0, 3))


def effect(random):
    until = [{"edge": edge, "turns": turns} for edge in ("start", "end") for turns in (1, 3)]
    figures = some(random, rolls=[-2, 1], ac=[4], ap=[-4], slow=[2], public=[True], until=until)
    return {"name": random.choice(NAMES)} | figures | some(random, damage=DICE, heal=DICE)


def weapon(random, name):
    found = {"name": name, "skill": random.randint(-1, 9), "ap": random.randint(0, 5)}
    found |= some(random, range=[3], damage=DICE, ammo=[0, 24], reach=[0, 2], blast=[0, 3])
    found |= some(random, always_ready=[True], inflicts=[effect(random)], reload_ap=[0, 2])
    if "reload_ap" in found and random.random() < 0.8:
        found |= {"magazine": 12} | some(random, loaded=[0, 7, 12])
    bursts = [None]
    if "blast" not in found:
        bursts += [{"length": 5, "grouping": 4}, {"length": 1, "grouping": 0}]
    variants = [
        {"name": each}
        | some(random, ap=[0, 4], damage=[None, *DICE], burst=bursts, modifier=[-4])
        | some(random, inflicts=[None, effect(random)])
        for each in names(random)
    ]
    return found | some(random, burst=bursts) | {"variants": variants}


def geared(random, name="A"):
    weapons = [weapon(random, each) for each in names(random)]
    items = [
        {"name": each, "ap": random.randint(0, 3)}
        | some(random, count=[0, 2], heal=DICE, cures=NAMES, inflicts=[effect(random)])
        for each in names(random)
    ]
    in_hand = random.choice([None, "", *(each["name"] for each in weapons)])
    figures = {"name": name, "ap": 8, "con": 5, "hp": 20, "ac": 12, "in_hand": in_hand}
    return msgspec.convert(figures | {"weapons": weapons, "items": items}, Sheet)
