"""The presets, and every difference between them as a house rule.

Manual: battle.md, "House rules".
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal

from lonegeneral.engine.errors import InputError
from lonegeneral.engine.text import find, fold, listing, quote


@dataclass(frozen=True)
class Options:
    """The rules in force. The defaults are `refined`; `HOUSE_RULES` says what each one does."""

    success: Literal["above", "meets"] = "meets"
    combat: Literal["single", "exchanges"] = "exchanges"
    tough: bool = True
    traits: bool = True
    breaking: bool = True
    winner: Literal["roll", "weighed"] = "weighed"
    fates: Literal["per-hit", "one-die"] = "one-die"
    left_behind: Literal["injured", "downed"] = "downed"
    pay: bool = True
    orders: bool = False
    rp_value: Literal["fixed", "fifth"] = "fifth"
    reserves: Literal["injured", "any"] = "any"
    victory: Literal["majority", "last-battle"] = "last-battle"
    operations: bool = False

    def value(self, key: str) -> str:
        """One option as it is typed."""
        value = getattr(self, key)
        return ("on" if value else "off") if isinstance(value, bool) else str(value)

    @property
    def preset(self) -> str:
        """The preset that these options are nearest to."""
        return min(PRESETS, key=lambda name: len(self._unlike(name)))

    @property
    def changes(self) -> dict[str, str]:
        """The house rules: where these options depart from their preset."""
        return self._unlike(self.preset)

    @property
    def title(self) -> str:
        """A name for them: "refined", or "original with Tough models"."""
        changed = ((HOUSE_RULES[key], value) for key, value in self.changes.items())
        return self._with(rule.phrases[rule.values.index(value)] for rule, value in changed)

    @property
    def typed(self) -> str:
        """The title in the keys of `--set`, for scripts: "original with tough=on"."""
        return self._with(f"{key}={value}" for key, value in self.changes.items())

    @property
    def lead_step(self) -> int:
        """The lead in percentage points that is worth +1. Under orders it counts double."""
        return 5 if self.orders else 10

    def rp_points(self, starting_size: int) -> int:
        """What one reinforcement point buys."""
        return 150 if self.rp_value == "fixed" else max(1, round(starting_size / 5))

    def _with(self, changes: Iterable[str]) -> str:
        listed = listing(changes)
        return f"{self.preset} with {listed}" if listed else self.preset

    def _unlike(self, preset: str) -> dict[str, str]:
        base = PRESETS[preset]
        return {key: self.value(key) for key in HOUSE_RULES if self.value(key) != base.value(key)}


@dataclass(frozen=True)
class HouseRule:
    """One house rule. Each pair gives the original's first, then that of the `later` preset."""

    label: str
    values: tuple[str, str]
    phrases: tuple[str, str]
    help: tuple[str, str]
    campaign_only: bool = False
    later: str = "refined"


_SWITCH = ("off", "on")
HOUSE_RULES = {
    "success": HouseRule(
        "A roll succeeds",
        ("above", "meets"),
        ("rolls that must beat the stat", "rolls that need only meet the stat"),
        ("Above the stat", "On the stat or more; a 6 always succeeds and a 1 always fails"),
    ),
    "combat": HouseRule(
        "The fight",
        ("single", "exchanges"),
        ("two dice a soldier", "three exchanges"),
        ("One attack die and one defence die a soldier", "Three exchanges, weapon by weapon"),
    ),
    "tough": HouseRule(
        "Tough models",
        _SWITCH,
        ("no Tough models", "Tough models"),
        ("A tank is one soldier", "A model is down at Tough wounds"),
    ),
    "traits": HouseRule(
        "Traits",
        _SWITCH,
        ("no traits", "traits"),
        ("Special rules do nothing", "Special rules apply"),
    ),
    "breaking": HouseRule(
        "Breaking",
        _SWITCH,
        ("no breaking", "breaking at half strength"),
        ("Every exchange is fought", "The fight stops once an army is at half strength"),
    ),
    "winner": HouseRule(
        "The winner",
        ("roll", "weighed"),
        ("the Combat roll alone deciding", "losses weighed in the result"),
        ("The higher Combat roll", "The Combat roll, plus losses, size and fear"),
    ),
    "fates": HouseRule(
        "Fates",
        ("per-hit", "one-die"),
        ("a death die for each hit", "one death die"),
        ("A death die for each hit; who lives is injured", "One die; a 5 or 6 is only shaken"),
    ),
    "left_behind": HouseRule(
        "A rout abandons",
        ("injured", "downed"),
        ("routs that abandon all the injured", "routs that abandon only the downed"),
        ("Every injured soldier on the field", "Only those downed and injured in this battle"),
    ),
    "pay": HouseRule(
        "Pay",
        _SWITCH,
        ("no pay", "pay"),
        ("Only the Aftermath gives RP", "Every battle pays 1 RP more"),
    ),
    "orders": HouseRule(
        "Orders",
        _SWITCH,
        ("no orders", "orders"),
        ("The whole fight is rolled at once", "Three exchanges, with an order before each"),
        later="command",
    ),
    "rp_value": HouseRule(
        "One RP buys",
        ("fixed", "fifth"),
        ("150 points to the RP", "a fifth of the army to the RP"),
        ("150 points", "A fifth of the starting size"),
        True,
    ),
    "reserves": HouseRule(
        "Reserves",
        ("injured", "any"),
        ("only the injured in reserve", "anyone in reserve"),
        ("Only the injured may stay back", "Anyone may stay back, and the field has a limit"),
        True,
    ),
    "victory": HouseRule(
        "A campaign is won",
        ("majority", "last-battle"),
        ("victory by most battles", "victory in the last battle"),
        ("By winning more battles than not", "By winning its last battle"),
        True,
    ),
    "operations": HouseRule(
        "Operations",
        _SWITCH,
        ("no operations", "operations"),
        ("Every battle is a stand-up fight", "Each turn offers a choice of operations"),
        True,
        "command",
    ),
}
_SYNONYMS = {"true": "on", "yes": "on", "false": "off", "no": "off"}


def plain_value(text: str) -> str:
    """A typed value in its plain form: "Yes" is "on"."""
    return _SYNONYMS.get(fold(text), fold(text))


def _stored(value: str) -> Any:
    return value == "on" if value in _SWITCH else value


PRESETS = {
    "refined": Options(),
    "original": Options(**{key: _stored(rule.values[0]) for key, rule in HOUSE_RULES.items()}),
    "command": Options(orders=True, operations=True),
}


def read_options(preset: str = "refined", changes: Mapping[str, str] | None = None) -> Options:
    """A preset with house rules, as they were typed. Orders bring the exchanges with them."""
    options = PRESETS[find(preset, PRESETS, "set of rules called")]
    typed_keys = set()
    for typed, text in (changes or {}).items():
        key = find(typed.replace("-", "_"), HOUSE_RULES, "house rule called")
        value, allowed = plain_value(text), HOUSE_RULES[key].values
        if value not in allowed:
            raise InputError(
                f"The house rule {key} cannot be {quote(text)}. Use {listing(allowed, 'or')}."
            )
        options = replace(options, **{key: _stored(value)})
        typed_keys.add(key)
    if options.orders and "combat" not in typed_keys:
        options = replace(options, combat="exchanges")
    if options.orders and options.combat == "single":
        raise InputError(
            "Orders are given before each of the three exchanges, and a fight of two dice a "
            "soldier has none. Use combat=exchanges, or orders=off."
        )
    return options
