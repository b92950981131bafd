"""Write the list of contents into each long page of the docs: `python -m scripts.contents`."""

import re
from pathlib import Path

from lonegeneral.web.pages.manual import CONTENTS, anchor

DOCS = Path(__file__).parents[1] / "docs"
LONG_WORDS = 800
FEWEST_SECTIONS = 4
_CODE_OR_HEADING = re.compile(r"(?ms)^```.*?^```|^## ([^\n]*)")


def with_contents(page: str) -> str:
    """The page with a true list under its title if it is long, and with none if it is short."""
    page = re.sub(rf"(?m)^{re.escape(CONTENTS)}.*\n\n", "", page)
    headings = [heading for heading in _CODE_OR_HEADING.findall(page) if heading]
    if len(page.split()) < LONG_WORDS or len(headings) < FEWEST_SECTIONS:
        return page
    links = " · ".join(f"[{heading}](#{anchor(heading)})" for heading in headings)
    return page.replace("\n\n", f"\n\n{CONTENTS} {links}\n\n", 1)


if __name__ == "__main__":
    for path in sorted(DOCS.rglob("*.md")):
        old = path.read_text("utf-8")
        if (new := with_contents(old)) != old:
            path.write_text(new, "utf-8")
            print(path.relative_to(DOCS.parent))
