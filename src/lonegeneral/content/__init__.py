"""Game content as TOML, ours and the player's, checked as it is loaded."""
