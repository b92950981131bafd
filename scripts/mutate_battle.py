"""Take each effect and rule out of the batch, then out of the step engine, and see a test fail.

python -m scripts.mutate_battle [RULE]...

It edits a temporary copy of the source. Only a failed assertion counts: a mutant that crashes, or
that no longer applies, is an error.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from xml.etree import ElementTree

from lonegeneral.rules.battle.effects import EFFECT_KINDS
from scripts.battle_mutants import FOLDERS, MUTANTS
from tests.lab.guards import FIXED_RULES, GUARDS

ROOT = Path(__file__).parent.parent


def problems():
    """The mutants that no longer apply, and the effects and guards that have none."""
    found = []
    for mutant in MUTANTS:
        places = (ROOT / "src" / mutant.path).read_text("utf-8").count(mutant.old)
        if places != 1:
            found.append(
                f"{mutant.guard}: {mutant.path} has {mutant.old!r} {places} times, not once"
            )
    wanted = {*EFFECT_KINDS, *(name.split()[0] for name in GUARDS), *FIXED_RULES}
    for engine in FOLDERS:
        covered = {mutant.rule for mutant in MUTANTS if mutant.engine == engine}
        missing = wanted - covered
        found += [f"{rule} has no mutant of the {engine} engine" for rule in sorted(missing)]
    return found


def run_tests(source, tests):
    """Run tests on this copy of the source: "passed", "failed" by assertion, or what went wrong."""
    report = source / "report.xml"
    report.unlink(missing_ok=True)
    command = [sys.executable, "-m", "pytest", "--noconftest", "-p", "no:cacheprovider"]
    ran = subprocess.run(
        [*command, "--tb=short", f"--junitxml={report}", *tests],
        cwd=ROOT,
        env=os.environ | {"PYTHONPATH": str(source), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"},
        capture_output=True,
        text=True,
    )
    if ran.returncode == 0:
        return "passed"
    if ran.returncode == 1 and report.exists():
        messages = [failure.get("message") for failure in ElementTree.parse(report).iter("failure")]
        if messages and all(m.startswith(("AssertionError", "assert ")) for m in messages):
            return "failed"
    return ran.stdout + ran.stderr


def run_mutant(source, mutant):
    path = source / mutant.path
    original = path.read_text("utf-8")

    def write(text):
        path.write_text(text, "utf-8")
        # Bytecode is checked by size and whole seconds, which two edits can share.
        for cached in path.parent.glob(f"__pycache__/{path.stem}.*"):
            cached.unlink()

    write(original.replace(mutant.old, mutant.new))
    result = run_tests(source, [mutant.test])
    write(original)
    return result


def summary(mutants, caught):
    groups = {"effects": [], "house rules": [], "fixed rules": []}
    for mutant in mutants:
        house = "house rules" if "=" in mutant.rule else "fixed rules"
        groups["effects" if mutant.rule in EFFECT_KINDS else house].append(mutant)
    for title, group in groups.items():
        for engine in FOLDERS:
            if own := [mutant for mutant in group if mutant.engine == engine]:
                rules, hits = len({m.rule for m in own}), sum(m in caught for m in own)
                yield f"{engine}, {rules} {title}: {hits} of {len(own)} mutants caught"
    edits = sum(mutant.edits_rule for mutant in mutants)
    yield (
        f"{len(caught)} of {len(mutants)} caught. {edits} edit an engine's code for the rule, "
        f"and {len(mutants) - edits} give one engine numbers compiled without it."
    )


def main(rules):
    unknown = set(rules) - {mutant.rule for mutant in MUTANTS}
    if found := problems() + [f"there is no mutant of {rule}" for rule in sorted(unknown)]:
        sys.exit("\n".join(found))
    mutants = [mutant for mutant in MUTANTS if not rules or mutant.rule in rules]
    caught = []
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder)
        shutil.copytree(ROOT / "src/lonegeneral", source / "lonegeneral")
        result = run_tests(source, dict.fromkeys(mutant.test for mutant in mutants))
        if result != "passed":
            sys.exit(f"The tests do not pass before any mutation: {result}")
        for mutant in mutants:
            result = run_mutant(source, mutant)
            word = {"failed": "caught", "passed": "SURVIVED"}.get(result, f"{result}\nCRASHED")
            print(f"{word:8} {mutant.engine:5} {mutant.guard}", flush=True)
            if result == "failed":
                caught.append(mutant)
    print(*summary(mutants, caught), sep="\n")
    sys.exit(len(caught) < len(mutants))


if __name__ == "__main__":
    main(sys.argv[1:])
