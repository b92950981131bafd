"""The tank battle, drawn: terrain, tanks, and the map that holds them."""
