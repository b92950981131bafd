"""The app as static files, which run it inside the browser: building them, and running there."""
