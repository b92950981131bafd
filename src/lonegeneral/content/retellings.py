"""Our story events in other words, from `retellings/*.toml`. The stakes are never changed."""

from dataclasses import dataclass, field, replace
from functools import cache
from itertools import zip_longest
from typing import TypeVar

from lonegeneral.armies.kinds import Kind
from lonegeneral.content.files import BUILT_IN, read_content, read_toml
from lonegeneral.rules.campaign.story_events import StoryChoice, StoryEvent, StoryOutcome

Outcome = TypeVar("Outcome", bound=StoryOutcome)
_MARKS = ("scar", "deed", "nickname", "honour")


@dataclass(frozen=True)
class OutcomeWords:
    text: str = ""
    scar: dict[str, str] = field(default_factory=dict)
    deed: dict[str, str] = field(default_factory=dict)
    nickname: dict[str, str] = field(default_factory=dict)
    honour: dict[str, str] = field(default_factory=dict)

    def put_into(self, outcome: Outcome) -> Outcome:
        marks = {key: getattr(outcome, key) | getattr(self, key) for key in _MARKS}
        return replace(outcome, text=self.text or outcome.text, **marks)


@dataclass(frozen=True)
class ChoiceWords(OutcomeWords):
    label: str = ""
    fail: OutcomeWords = field(default_factory=OutcomeWords)

    def choice_like(self, choice: StoryChoice) -> StoryChoice:
        fail = choice.fail and self.fail.put_into(choice.fail)
        return replace(self.put_into(choice), label=self.label or choice.label, fail=fail)


@dataclass(frozen=True)
class EventWords:
    """Whatever is left out keeps the event's own words."""

    title: str = ""
    text: str = ""
    choice: tuple[ChoiceWords, ...] = ()


@dataclass(frozen=True)
class RetellingFile:
    event: dict[str, EventWords]


def retold(story: StoryEvent, kind: Kind) -> StoryEvent:
    """One of our events in the words of this kind or, failing those, in words that suit any."""
    words = ({} if kind == "human" else _load(kind)).get(story.id) or _load("common")[story.id]
    choices = zip_longest(story.choice, words.choice)
    return replace(
        story,
        title=words.title or story.title,
        text=words.text or story.text,
        choice=tuple(new.choice_like(old) if new else old for old, new in choices),
        kinds=(),
        against=(),
    )


@cache
def _load(name: str) -> dict[str, EventWords]:
    path = BUILT_IN / "retellings" / f"{name}.toml"
    return read_toml(read_content(path), RetellingFile, str(path)).event
