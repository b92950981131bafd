"""The honest-dice page."""

from lonegeneral.art.fairness import faces_chart
from lonegeneral.engine.text import counted, listing
from lonegeneral.lab.fairness import Fairness
from lonegeneral.story.blocks import Block, Heading, Paragraph, Picture

FEW_ROLLS_A_FACE = 10


def fairness_blocks(real: bool, found: Fairness) -> list[Block]:
    title = f"{'Your own' if real else 'The app’s'} d{len(found.counts)}"
    caption = (
        f"A fair die averages {found.expected:,.1f} of each: the dashed line. "
        f"The band is its usual range: {found.low:,} to {found.high:,}."
    )
    return [
        Heading(f"{title}: {counted(found.rolls, 'roll')}"),
        Paragraph(_verdict(found)),
        Picture(faces_chart(f"{title}: {listing(map(str, found.counts))}", found), caption),
    ]


def _verdict(found: Fairness) -> str:
    if found.unusual_faces:
        faces = listing(f"{face}s" for face in found.unusual_faces)
        return (
            f"The {faces} are outside the usual range. Fair dice do that up to one time in "
            "twenty, so see whether it lasts as the rolls add up."
        )
    if found.expected < FEW_ROLLS_A_FACE:
        return "Every face is within the usual range, but these are too few rolls to tell much."
    return "Every face is within the usual range for a fair die."
