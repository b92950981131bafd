"""Each game's commands, and `draw`, which shows it in the terminal."""
