"""The tank battle with miniatures: what the hexes work out, the player says."""
