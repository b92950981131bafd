"""Generated missions: what they are made of, and making a scenario of it."""
