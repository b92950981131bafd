"""The pages that belong to no one game. Each module has its `ROUTES`."""
