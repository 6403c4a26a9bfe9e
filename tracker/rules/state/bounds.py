"""The figures that the GM types, by their names in the editor and in a roster, with their bounds.

The bounds are read from the types, and so are said nowhere else.
"""

from functools import cache

from msgspec import Struct, inspect

from tracker.rules.state.gear import Burst, Duration, Effect, Item, Variant, Weapon
from tracker.rules.state.sheet import Sheet

# Any other figure is a sheet's, and goes by the name of its field.
_OWNERS: dict[str, tuple[type[Struct], str]] = {
    **{
        key: (Weapon, key)
        for key in ("skill", "range", "magazine", "loaded", "reload_ap", "ammo", "reach", "blast")
    },
    "weapon_ap": (Weapon, "ap"),
    "burst_length": (Burst, "length"),
    "grouping": (Burst, "grouping"),
    "variant_ap": (Variant, "ap"),
    "variant_modifier": (Variant, "modifier"),
    "item_ap": (Item, "ap"),
    "item_count": (Item, "count"),
    **{f"inflicts_{key}": (Effect, key) for key in ("rolls", "ac", "ap", "slow")},
    "inflicts_turns": (Duration, "turns"),
}


@cache
def bounds(figure: str) -> tuple[int, int]:
    """The least and the most that it may be."""
    owner, key = _OWNERS.get(figure, (Sheet, figure))
    struct = inspect.type_info(owner)
    assert isinstance(struct, inspect.StructType)
    kind = next(field.type for field in struct.fields if field.name == key)
    kinds = kind.types if isinstance(kind, inspect.UnionType) else (kind,)
    number = next(each for each in kinds if isinstance(each, inspect.IntType | inspect.FloatType))
    assert number.ge is not None
    assert number.le is not None
    return int(number.ge), int(number.le)
