"""Each game's pages: its `ROUTES`, and `screen`, which fills its play template."""
