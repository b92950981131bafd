"""The outline of a Deck and Pool setting."""

from typing import get_args

from lonegeneral.engine.text import capital
from lonegeneral.play import pool
from lonegeneral.play.editor.outline import Entry, Field, Outline, Part, Tables, all_of, labelled
from lonegeneral.rules.pool.setting import RANGES, Act, Profile, Setback, Setting, Wound
from lonegeneral.rules.pool.specials import FITS, SpecialRule, Trigger, never_holds, set_off_by
from lonegeneral.saves.store import Store
from lonegeneral.story.pool import words

_DOES = {
    "attack": "Attacks a foe",
    "move": "Moves",
    "task": "Works at the objective",
    "heal": "Heals a friend",
    "guard": "Guards against the next hit",
}
_SETBACKS = {"hazard": "A hazard", "reinforcements": "Reinforcements", "alarm": "An alarm"}
_TRIGGERS: tuple[Trigger, ...] = get_args(Trigger)
_BARE_ACTS = (Act("fight", "attack"), Act("move", "move"), Act("work", "task"))


def _starters(store: Store) -> dict[str, Tables]:
    bare = {
        "wound": [{"name": "wound", "counts": 1}, {"name": "bad wound", "counts": 2}],
        "action": [
            {"name": "fight", "does": "attack", "equivalent": ["fight", "move"]},
            {"name": "move", "does": "move", "together": True, "equivalent": ["move", "fight"]},
            {"name": "work", "does": "task", "equivalent": ["fight", "move"]},
        ],
        "figure": [{"name": "Hero", "fight": 5, "wounds": 4}, {"name": "Henchman", "wounds": 2}],
    }
    return {"The bare bones: three actions and two figures": bare}


def _ladder(entry: Entry) -> Setting:
    """Enough of the setting to put an entry into words, whatever else is wrong with it."""
    return Setting("-", tuple(wound.loaded() for wound in entry.root.children("wound")), _BARE_ACTS)


def _figure_text(entry: Entry) -> str:
    figure = entry.loaded()
    numbers = words.profile_text(figure, figure.wounds or entry.root["out_at"])
    return ". ".join(filter(None, (numbers, ", ".join(figure.rules + figure.skills))))


def _setting_off(entry: Entry, action: str) -> list[str]:
    does = [act["does"] for act in entry.root.children("action") if act.name == action]
    return [when for when in _TRIGGERS if not does or set_off_by(when) in does]


def _number(key: str, label: str, hint: str) -> Field:
    return Field(key, label, "number", "{} to {}. {}".format(*RANGES[key], hint), narrow=True)


FIGURES = Part(
    "figure", "Figures", Profile, noun="figure",
    about="The heroes and villains that scenarios and warbands pick from.",
    sentence=_figure_text,
    fields=[
        Field("name", "Name"),
        _number("move", "Move", "In inches."),
        _number("fight", "Fight", "Higher is better."),
        _number("range", "Range", "0 cannot shoot."),
        _number("wounds", "Out at", "Empty for the usual."),
        Field("rules", "Special rules", "ticks", refers=all_of("rule")),
        Field("skills", "Skills", "ticks", "Actions that only some figures can take.",
              refers=lambda entry: [a for a in entry.root.children("action") if a["skilled"]]),
    ],
)  # fmt: skip
ACTIONS = Part(
    "action", "Actions", Act, noun="action", ordered=True,
    about="What a figure can declare. Every figure needs an attack, a move and a task.",
    sentence=lambda entry: words.act_text(_ladder(entry), entry.loaded()),
    fresh=lambda root: {"does": "attack"},
    fields=[
        Field("name", "Name", hint="A short verb, such as “shoot”."),
        Field("does", "What it does", "choice", options=labelled(_DOES)),
        Field("wound", "The wound that it deals", "choice", options=labelled({"": "The lightest"}),
              refers=all_of("wound"), when=("does", ["attack"])),
        Field("ranged", "It reaches as far as the figure’s Range", "flag",
              when=("does", ["attack", "heal"])),
        Field("together", "It takes friends along", "flag", when=("does", ["move"])),
        Field("skilled", "It is a skill", "flag", "Only figures that are given it can take it."),
        Field("equivalent", "The enemy answers with", "ranked",
              "The first of these that it can take.", refers=all_of("action")),
        Field("told", "Its line in the story",
              hint="Such as “{figure} draws on {target}.” Moves tell themselves."),
    ],
)  # fmt: skip
RULES = Part(
    "rule", "Special rules", SpecialRule, noun="special rule",
    about="A trigger and an effect. New special rules are what make a new setting.",
    sentence=lambda entry: words.rule_text(_ladder(entry), entry.loaded()),
    fresh=lambda root: {"when": "hits", "effect": "worsen"},
    fields=[
        Field("name", "Name"),
        Field("when", "Trigger", "choice", options=labelled(words.TRIGGERS)),
        Field("effect", "Effect", "choice", options=labelled(words.EFFECT_LABELS),
              fits=("when", lambda entry, name: next((FITS[e] for e in FITS if e == name), ()))),
        Field("amount", "By how much", "number", "Steps, wounds, dice or inches.", narrow=True),
        Field("action", "In which action", "choice", options=labelled({"": "any"}),
              refers=all_of("action"), fits=("when", _setting_off), narrow=True),
        Field("only", "Condition", "choice",
              options=labelled({key: text or key for key, text in words.CONDITIONS.items()}),
              fits=("when", lambda entry, only: [
                  when for when in _TRIGGERS for known in words.CONDITIONS
                  if known == only and not never_holds(known, when)])),
        Field("once", "Once a game", "flag", alias="once_a_game"),
    ],
)  # fmt: skip
WOUNDS = Part(
    "wound", "Wounds", Wound, noun="wound", ordered=True,
    about="The ladder, from the lightest to the worst. Special rules move a hit up or down it.",
    sentence=lambda entry: f"Counts {entry.loaded().counts}",
    fresh=lambda root: {"counts": len(root.children("wound")) + 1},
    fields=[
        Field("name", "Name", hint="Such as “flesh wound”."),
        Field("counts", "It counts as", "number", "Towards putting a figure out."),
    ],
)  # fmt: skip
SETBACKS = Part(
    "setback", "Setbacks", Setback, noun="setback",
    about="What befalls you when no enemy can act. With none here, it is a hazard.",
    sentence=lambda entry: capital(entry.loaded().told),
    fresh=lambda root: {"effect": "hazard"},
    unnamed="effect",
    fields=[
        Field("effect", "What happens", "choice", options=labelled(_SETBACKS)),
        Field("told", "Its line in the story", "text"),
    ],
)  # fmt: skip
SETTING = Outline(
    Part(
        "settings", "The setting", Setting,
        about="Its title, and how much a figure can take.",
        sentence=lambda entry: entry["blurb"],
        fields=[
            Field("title", "Title"),
            Field("blurb", "In a sentence", "text"),
            Field("out_at", "A figure is usually out at", "number", "What its wounds add up to."),
        ],
        parts=[FIGURES, ACTIONS, RULES, WOUNDS, SETBACKS],
    ),
    noun="Deck and Pool setting",
    pitch="A world of your own: its figures, actions, wounds and special rules.",
    mood="pool",
    starters=_starters,
    known=pool.settings,
)  # fmt: skip
