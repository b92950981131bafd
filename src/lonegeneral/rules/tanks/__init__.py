"""The tank battle: our own rules, on the activation system of `tracks`."""
