"""Every simulated figure in the docs: `python -m scripts.figures` writes docs/playtest.md."""
