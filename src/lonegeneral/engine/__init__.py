"""What every game shares: prompts, dice, cards, events, and running any rules."""
