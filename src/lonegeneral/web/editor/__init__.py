"""The editor of settings and scenarios. One set of pages draws every outline."""
