"""The battle lab. Only `results` may be imported without loading NumPy."""
