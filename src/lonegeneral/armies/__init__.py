"""What an army is, with one reader for each list format."""
