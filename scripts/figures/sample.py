"""What every section shares: the size of the run, margins of error, and balance targets."""

from dataclasses import dataclass, field

from lonegeneral.lab.intervals import wilson
from lonegeneral.story.blocks import Table


@dataclass
class Sample:
    """One section's run. `scale` is its share of the full number of games."""

    scale: float = 1
    targets: list[tuple[str, ...]] = field(default_factory=list)

    def games(self, full: int) -> int:
        """An even number, so that it can be split between two sides."""
        return 2 * max(1, round(full * self.scale / 2))

    def target(self, what: str, shares: list[float], games: int, low=0.0, high=1.0) -> None:
        """Each of these shares, of so many games, should be from `low` to `high`."""
        spans = [wilson(min(1, max(0, share)), games) for share in shares]
        near = all(least <= high and most >= low for least, most in spans)
        self.bounds(what, shares, low, high, "{:.1%}", near)

    def bounds(self, what, values, low, high, form="{:g}", near=False) -> None:
        if all(low <= value <= high for value in values):
            result = "met"
        else:
            result = "missed, within the margin" if near else "missed"
        ends = [form.format(end).replace(".0%", "%") for end in (low, high)]
        wanted = " to ".join(ends)
        if ends[1] == "100%" or ends[0] == "0%":
            wanted = f"{ends[0]} or more" if low else f"{ends[1]} or less"
        found = " to ".join(dict.fromkeys(map(form.format, (min(values), max(values)))))
        self.targets.append((what, wanted, found, result))

    @property
    def missed(self) -> list[str]:
        return [what for what, *_, result in self.targets if result != "met"]

    def target_table(self) -> list[Table]:
        header = ("Balance", "Target", "Simulated", "Result")
        return [Table(header, self.targets)] if self.targets else []


def margin(games: int) -> str:
    """The widest 95% interval on a share of so many games."""
    return f"±{100 * (wilson(0.5, games)[1] - 0.5):.1f} points"


def share(part: float, whole: float) -> str:
    return f"{part / whole:.0%}" if whole else "none seen"
