"""Look up what our styles and scripts use in MDN's tables of browser support.

    npm pack @mdn/browser-compat-data && tar xf mdn-*.tgz
    python -m scripts.check_browsers package/data.json

It lists what came after the oldest browsers that we name. A script's method is matched by its name
alone, so it is listed only if no interface had a member of that name by then.
"""

import json
import re
import sys
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[1] / "src" / "lonegeneral"
OLDEST = {"safari": 16.4, "safari_ios": 16.4, "firefox": 121, "chrome": 111}


def code_in(*suffixes):
    """Each file's text, without its comments."""
    return {
        str(path.relative_to(SOURCE)): re.sub(
            r"(?s:/\*.*?\*/)|(?<![:\"'])//.*", "", path.read_text("utf-8")
        )
        for suffix in suffixes
        for path in sorted(SOURCE.rglob(f"*{suffix}"))
    }


def lacking(feature):
    """The oldest browsers that do not have a feature under its plain name."""

    def has(browser):
        support = feature["support"].get(browser, [])
        for entry in support if isinstance(support, list) else [support]:
            added = str(entry["version_added"]).lstrip("≤")
            plain = not entry.keys() & {"prefix", "alternative_name", "flags"}
            if plain and added[0].isdigit() and float(added[:4].rstrip(".")) <= OLDEST[browser]:
                return True
        return False

    return [browser for browser in OLDEST if not has(browser)]


def by_name(tree, found=None):
    """Every feature in a part of the tables, under its last name."""
    found = {} if found is None else found
    for name, branch in tree.items():
        if name != "__compat":
            if "__compat" in branch:
                found.setdefault(name.removesuffix("_static"), []).append(branch["__compat"])
            by_name(branch, found)
    return found


def uses(tables):
    """For each name in our code: its file, the name, and the features that it may be."""
    css = tables["css"]
    named = by_name({part: css[part] for part in ("selectors", "at-rules", "types")})
    for file, text in code_in(".css").items():
        for name, value in re.findall(r"[{;]\s*([a-z][a-z-]*):([^;{}]*)(?=[;}])", text):
            known = css["properties"].get(name, {})
            yield file, name, [known["__compat"]] if known else []
            for word in known.keys() & set(re.findall(r"[a-z-]+", value)):
                yield file, f"{name}: {word}", [known[word]["__compat"]]
        for found in re.findall(r"[:@]([a-z-]+)|([a-z-]+)\(|[ (]\.?\d[\d.]*([a-z]+)", text):
            yield file, "".join(found), named.get("".join(found), [])
    named = by_name({"api": tables["api"], "builtins": tables["javascript"]["builtins"]})
    for file, text in code_in(".js").items():
        for found in re.findall(r"\.([a-zA-Z]+)|\b([A-Za-z]+)[(.]", text):
            yield file, "".join(found), named.get("".join(found), [])


if __name__ == "__main__":
    tables = json.loads(Path(sys.argv[1]).read_text("utf-8"))
    known = {(file, name): features for file, name, features in uses(tables) if features}
    print(f"{len(known)} uses were looked up in version {tables['__meta']['version']}.")
    for (file, name), features in known.items():
        if without := min(map(lacking, features), key=len):
            print(f"{file}: {name} is not in {', '.join(without)}")
