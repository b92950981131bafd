"""Forces while they are being built: whatever was typed, until it is checked."""

from dataclasses import dataclass, field
from itertools import takewhile, zip_longest

from lonegeneral.codec import dump, load
from lonegeneral.engine.errors import InputError
from lonegeneral.rules.tracks.forces import (
    MOST_MODELS,
    MOST_UNITS,
    Forces,
    SideSetup,
    UnitSetup,
    spare_name,
)
from lonegeneral.web.forms import Form


@dataclass
class ModelDraft:
    """An empty Quality or Combat is the unit's."""

    name: str
    quality: str = ""
    combat: str = ""


@dataclass
class UnitDraft:
    name: str
    models: list[ModelDraft]
    gear: str = "networked"
    leader: str = "trained"
    suits: tuple[str, ...] = ("H",)
    quality: str = "4"
    combat: str = "3"


@dataclass
class SideDraft:
    name: str
    aggressiveness: str = "5"
    units: list[UnitDraft] = field(default_factory=list)


@dataclass
class Draft:
    sides: list[SideDraft]
    first: str = ""
    """A side's index, or nothing for a roll-off."""
    harsh: bool = False

    def add_unit(self, side: SideDraft) -> None:
        if len(side.units) >= MOST_UNITS:
            raise InputError(f"A side has at most {MOST_UNITS} units.")
        unit = UnitDraft(spare_name("Unit", [unit.name for unit in side.units]), [])
        side.units.append(unit)
        for _ in range(3):
            self.add_model(side, unit)

    def add_model(self, side: SideDraft, unit: UnitDraft) -> None:
        if sum(len(each.models) for each in side.units) >= MOST_MODELS:
            raise InputError(f"A side has at most {MOST_MODELS} models.")
        taken = [model.name for s in self.sides for u in s.units for model in u.models]
        unit.models.append(ModelDraft(spare_name(side.name.strip() or "Model", taken)))

    def edit(self, button: str) -> None:
        """Do what one of the form's buttons says. They are named as its fields are."""
        for s, side in enumerate(self.sides):
            if button == f"add s{s}":
                self.add_unit(side)
            for u, unit in enumerate(list(side.units)):
                if button == f"add s{s}-u{u}":
                    self.add_model(side, unit)
                if button == f"drop s{s}-u{u}":
                    del side.units[u]
                kept = (m for n, m in enumerate(unit.models) if button != f"drop s{s}-u{u}-m{n}")
                unit.models = list(kept)

    def checked(self) -> Forces:
        sides = tuple(_side(side, number) for number, side in enumerate(self.sides, 1))
        first = {"0": sides[0].name, "1": sides[1].name}.get(self.first)
        try:
            return Forces(sides, first, self.harsh)
        except InputError as error:
            raise InputError(f"In this line-up: {error}") from None


def blank() -> Draft:
    draft = Draft([SideDraft("Red"), SideDraft("Blue")])
    for side in draft.sides:
        draft.add_unit(side)
    return draft


def from_forces(forces: Forces) -> Draft:
    sides = [
        SideDraft(side.name, str(side.aggressiveness), [_draft_of(unit) for unit in side.unit])
        for side in forces.side
    ]
    first = "" if forces.first is None else str(forces.names.index(forces.first))
    return Draft(sides, first, forces.harsh_turnovers)


def _draft_of(unit: UnitSetup) -> UnitDraft:
    models = [
        ModelDraft(
            name, str(unit.model_quality.get(name, "")), str(unit.model_combat.get(name, ""))
        )
        for name in unit.models
    ]
    figures = str(unit.quality), str(unit.combat)
    return UnitDraft(unit.name, models, unit.gear, unit.leader, unit.track, *figures)


def from_form(form: Form) -> Draft:
    sides = []
    for side in ("s0", "s1"):
        keys = (f"{side}-u{number}" for number in range(MOST_UNITS))
        units = [_typed_unit(form, key) for key in takewhile(lambda k: f"{k}-name" in form, keys)]
        sides.append(SideDraft(form.text(f"{side}-name"), form.text(f"{side}-aggression"), units))
    return Draft(sides, form.text("first"), form.flag("harsh"))


def _typed_unit(form: Form, key: str) -> UnitDraft:
    columns = (form.all(f"{key}-{column}") for column in ("model", "own-quality", "own-combat"))
    models = [ModelDraft(*row) for row in zip_longest(*columns, fillvalue="")]
    gear, leader = form.text(f"{key}-gear"), form.text(f"{key}-leader")
    figures = form.text(f"{key}-quality"), form.text(f"{key}-combat")
    suits = tuple(form.all(f"{key}-suit"))
    return UnitDraft(form.text(f"{key}-name"), models, gear, leader, suits, *figures)


def _side(side: SideDraft, number: int) -> SideSetup:
    where = side.name.strip() or f"Side {number}"
    units = [_unit(unit, where, place) for place, unit in enumerate(side.units, 1)]
    values = {"name": side.name, "aggressiveness": _number(side.aggressiveness), "unit": units}
    return load(values, SideSetup, where)


def _unit(unit: UnitDraft, side: str, number: int) -> object:
    models = [model for model in unit.models if model.name.strip()]
    values = {
        "name": unit.name,
        "gear": unit.gear,
        "leader": unit.leader,
        "suits": unit.suits or None,
        "quality": _number(unit.quality),
        "combat": _number(unit.combat),
        "models": [model.name for model in models],
        "model_quality": {m.name: _number(m.quality) for m in models if m.quality},
        "model_combat": {m.name: _number(m.combat) for m in models if m.combat},
    }
    return dump(load(values, UnitSetup, f"{side}, {unit.name.strip() or f'unit {number}'}"))


def _number(text: str) -> int | str:
    """Text that is no number is left for `load` to refuse, with its place."""
    return int(text) if text.isascii() and text.isdigit() and len(text) < 9 else text
