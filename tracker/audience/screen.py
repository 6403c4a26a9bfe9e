"""The players' view in words. The second window and the browser draw this and nothing else."""

from functools import lru_cache
from typing import Any

from msgspec import to_builtins
from msgspec.structs import replace

from tracker.audience.framing import framing_of
from tracker.audience.looks import map_looks
from tracker.audience.view import Figure, MapView, PlayersView, Witnessed
from tracker.rules.state.tables import MAX_FATIGUE
from tracker.rules.state.values import Value
from tracker.text import names
from tracker.text.bars import Lanes, ap_left_words, lanes
from tracker.text.language import _, current_language
from tracker.text.numbers import armour_words, dotted, number
from tracker.text.outcomes import attack_words, damage_words, hit_words, move_words
from tracker.text.status import backing_words


class Card(Value):
    name: str
    side: str
    side_name: str
    down: bool
    health: str
    armour: str
    mode: str
    state: str  # backing, posture and conditions
    fatigue: float  # from 0 to 1
    fatigue_text: str
    bar: Lanes | None
    ap_left: str


class Screen(Value):
    round: str
    surface: str
    lane_names: tuple[str, str]
    active: Card | None
    next: str
    others: tuple[Card, ...]
    news: tuple[str, ...]
    map: MapView | None
    verdict: str  # it takes the place of the active card


def screen_of(view: PlayersView) -> Screen:
    language = current_language()
    upcoming = _("Next: {name}").format(name=view.next) if view.next else ""
    return Screen(
        _("Round {n}").format(n=view.round),
        names.surface_words(view.surface, view.dc),
        (_("Action"), _("Movement")),
        _card(view.active, language) if view.active else None,
        upcoming if view.active or view.winner else _("Waiting for the fight"),
        tuple(_card(figure, language) for figure in view.others),
        tuple(_news(item) for item in view.news),
        view.map,
        names.verdict(view.winner) if view.winner else "",
    )


def screen_data(screen: Screen) -> dict[str, Any]:
    """As JSON can hold it."""
    data: dict[str, Any] = to_builtins(replace(screen, map=None))
    if map_view := screen.map:
        terrain = map_view.terrain
        data["map"] = {
            "grid": terrain.grid,
            "walls": sorted(terrain.walls),
            "lines": to_builtins(terrain.lines),
            "flat_top": terrain.flat_top,
            "surfaces": sorted((*cell, surface) for cell, surface in terrain.surfaces.items()),
            "picture": to_builtins(terrain.picture),
            "tokens": to_builtins(map_view.tokens),
            "reach": map_view.reach,
            "risky": map_view.risky,
            "framing": to_builtins(framing_of(map_view)),
            "looks": map_looks(set(terrain.surfaces.values())),
        }
    return data


@lru_cache(maxsize=2048)  # a step changes one card in a hundred
def _card(figure: Figure, language: str) -> Card:
    health = _(names.HEALTH_NAMES[figure.health])
    if figure.hp:
        health = _("{hp} / {full} HP").format(hp=number(figure.hp[0]), full=number(figure.hp[1]))
    down = figure.health == "down"
    posture = "" if figure.posture == "standing" else names.posture_name(figure.posture)
    bar = lanes(figure.bar) if figure.bar and not down else None
    return Card(
        figure.name,
        figure.side,
        _(names.SIDE_NAMES[figure.side]),
        down,
        health,
        armour_words(figure.armour) if figure.armour else "",
        "" if down else names.mode_name(figure.declaration.mode),
        "" if down else dotted(posture, *figure.conditions, backing_words(figure.declaration)),
        figure.fatigue / MAX_FATIGUE,
        _("Fatigue {n}").format(n=number(-figure.fatigue)) if figure.fatigue else "",
        bar,
        ap_left_words(bar) if bar else "",
    )


def _news(item: Witnessed) -> str:
    news = item.news
    harm = f", {damage_words(news.damage)}" if news.damage else ""
    match news.kind:
        case "shot" | "strike":
            attack = attack_words(news.kind == "strike", item.target)
            text = f"{item.who} {attack}. {hit_words(news.count)}{harm}"
        case "move":
            text = f"{item.who} {move_words(news.count, news.what)}"
        case "posture":
            text = f"{item.who} {names.posture_phrase(news.what)}"
        case "action":
            text = f"{item.who}: {names.action_name(news.what)}"
        case "custom":
            text = f"{item.who}: {news.what}"
        case "hurt":
            text = f"{item.who} {_('takes {n} damage').format(n=news.damage)}"
        case kind:
            phrases = {
                "fall": _("falls"),
                "stumble": _("stumbles"),
                "reload": _("reloads"),
                "fled": _("flees"),
                "opens": _("opens a door"),
                "shuts": _("shuts a door"),
                "healed": _("is healed"),
                "down": _("is down"),
                "success": _("makes the skill roll"),
                "failure": _("fails the skill roll"),
            }
            text = f"{item.who} {phrases[kind]}{harm}"
    return f"{text}. {item.target or item.who} {_('is down')}." if news.down else f"{text}."
