"""The barracks: the player's armies and books, and the pages that change them."""
