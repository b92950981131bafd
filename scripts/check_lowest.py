"""Run the tests with the lowest version that pyproject.toml allows of each thing the app needs.

    python -m scripts.check_lowest [PYTEST ARG...]

Run it with the oldest Python that we allow. The tools that test are the newest that fit.
"""

import os
import subprocess
import sys
import tomllib
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
FOLDER = ROOT / ".venv" / "lowest"
PYTHON = FOLDER / ("Scripts" if os.name == "nt" else "bin") / "python"


def main(args):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    floors = [needed.replace(">=", "==") for needed in project["dependencies"]]
    if not FOLDER.exists():
        venv.create(FOLDER, symlinks=os.name != "nt", with_pip=True)
    install = [PYTHON, "-m", "pip", "install", "-q", "--disable-pip-version-check", "-e", ".[dev]"]
    subprocess.run([*install, *floors], cwd=ROOT, check=True)
    print("Testing with", ", ".join(floors), flush=True)
    test = [PYTHON, "-m", "pytest", *(args or ["-n", "auto", "-q"])]
    return subprocess.run(test, cwd=ROOT, check=False).returncode


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
