"""Install Lone General into .venv, then start it, test it or check it.

python3 run.py [COMMAND...]   the app, or any lonegeneral command
python3 run.py test [ARG...]  every test; further arguments go to pytest
python3 run.py lint           ruff, mypy and import-linter
"""

import hashlib
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")


def run(program: str, *args: str, folder: "Path | None" = ROOT) -> int:
    with subprocess.Popen([PROGRAMS / program, *args], cwd=folder) as process:
        while True:
            try:
                return process.wait()
            except KeyboardInterrupt:
                continue  # the program has had the same Ctrl-C, and ends in its own way


def install(extra: str) -> None:
    """Install once, and again whenever the dependencies change."""
    stamp = VENV / f"installed-{extra or 'app'}"
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print("Installing into .venv. This is needed only once.", file=sys.stderr)
    if not shutil.which("pip", path=PROGRAMS):
        venv.create(VENV, with_pip=True)
    target = f".[{extra}]" if extra else "."
    if run("python", "-m", "pip", "install", "-q", "--disable-pip-version-check", "-e", target):
        sys.exit("The install failed; pip's message is above.")
    run("python", "-m", "compileall", "-q", "src")
    stamp.write_text(wanted)


def install_browser() -> None:
    """Use the system's Chromium, or get one: from apt as root, otherwise from Playwright."""
    if run("python", "-m", "tests.browser") == 0:
        return
    if shutil.which("apt-get") and os.geteuid() == 0:
        subprocess.run(["apt-get", "update", "-qq"], check=False)
        subprocess.run(["apt-get", "install", "-y", "-qq", "chromium"], check=False)
        if run("python", "-m", "tests.browser") == 0:
            return
    if run("python", "-m", "playwright", "install", "chromium"):
        sys.exit("No browser: install Chromium, or set LONEGENERAL_BROWSER to its path.")


def main(args: list[str]) -> int:
    if args[:1] == ["test"]:
        install("dev")
        install_browser()
        return run("python", "-m", "pytest", *(args[1:] or ["-n", "auto", "-q"]))
    if args[:1] == ["lint"]:
        install("dev")
        checks = (["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"])
        return max(abs(run(*check)) for check in checks)
    install("")
    return run("lonegeneral", *args, folder=None)


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Lone General needs Python 3.11 or later.")
    sys.exit(main(sys.argv[1:]))
