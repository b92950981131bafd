"""The rules of each game, in a folder named as the game is. `docs/rules/` is their manual."""
