"""Install Lone General into .venv, then start it, test it or check it.

python3 run.py [COMMAND...]   the app, or any lonegeneral command
python3 run.py test [ARG...]  every test; further arguments go to pytest
python3 run.py lint           ruff, mypy and import-linter
"""

from __future__ import annotations  # so that an old Python gets as far as saying that it is old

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


def run(program: str, *args: str, folder: Path | None = ROOT) -> int:
    with subprocess.Popen([PROGRAMS / program, *args], cwd=folder) as process:
        while True:
            try:
                return process.wait()
            except KeyboardInterrupt:
                continue  # the program has had the same Ctrl-C, and ends in its own way


def make_environment() -> None:
    """Link the interpreter, as `python -m venv` does: a copy of uv's or Homebrew's cannot start."""
    if shutil.which("pip", path=PROGRAMS) and shutil.which("python", path=PROGRAMS):
        return
    for leftover in PROGRAMS.glob("python*"):
        leftover.unlink()
    try:
        venv.create(VENV, symlinks=os.name != "nt", with_pip=True)
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"Cannot make {VENV}: {error}\nOn Debian and Ubuntu, install python3-venv.")


def install(extra: str) -> None:
    """Install once, and again whenever the dependencies change."""
    stamp = VENV / f"installed-{extra or 'app'}"
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    if shutil.which("python", path=PROGRAMS) and stamp.exists() and stamp.read_text() == wanted:
        return
    print("Installing into .venv. This is needed only once.", file=sys.stderr)
    make_environment()
    target = f".[{extra}]" if extra else "."
    if run("python", "-m", "pip", "install", "-q", "--disable-pip-version-check", "-e", target):
        sys.exit("The install failed; pip's message is above.")
    run("python", "-m", "compileall", "-q", "src")
    stamp.write_text(wanted)


def apt_install(*packages: str) -> None:
    """Only as root, and only where there is apt. Elsewhere it does nothing."""
    if sys.platform == "linux" and shutil.which("apt-get") and os.geteuid() == 0:
        subprocess.run(["apt-get", "update", "-qq"], check=False)
        subprocess.run(["apt-get", "install", "-y", "-qq", *packages], check=False)


def conda_install(package: str, *programs: str) -> None:
    """From conda-forge into .venv, only if a program is missing and there is a conda to get it."""
    home = VENV / package
    os.environ["PATH"] += os.pathsep + str(home / "bin")
    conda = next(filter(None, map(shutil.which, ("micromamba", "mamba", "conda"))), None)
    if conda and not all(map(shutil.which, programs)):
        create = [conda, "create", "-y", "-q", "-p", str(home)]
        subprocess.run([*create, "-c", "conda-forge", package], check=False)


def install_chromium() -> None:
    """Use the system's Chromium, or get one: from apt as root, otherwise from Playwright."""
    if not shutil.which("chromium-headless-shell"):
        apt_install("chromium-headless-shell")
    if run("python", "-m", "tests.browser") == 0:
        return
    apt_install("chromium")
    if run("python", "-m", "tests.browser") == 0:
        return
    if run("python", "-m", "playwright", "install", "chromium"):
        sys.exit("No browser: install Chromium, or set LONEGENERAL_BROWSER to its path.")


def install_other_engines() -> None:
    """Get what can be had of Firefox and WebKitGTK. Their tests say what is still missing."""
    if not (shutil.which("firefox") or shutil.which("firefox-esr")):
        apt_install("firefox-esr")
    if not (shutil.which("WebKitWebDriver") and shutil.which("Xvfb")):
        apt_install("webkit2gtk-driver", "xvfb")
    conda_install("geckodriver", "geckodriver")


def install_node() -> None:
    """Building the static site needs Node.js and npm. Without them, its tests say so."""
    if not (shutil.which("node") and shutil.which("npm")):
        apt_install("nodejs", "npm")
    conda_install("nodejs", "node", "npm")


def main(args: list[str]) -> int:
    if args[:1] == ["test"]:
        install("dev")
        install_chromium()
        install_other_engines()
        install_node()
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
