"""The campaign lab. Only `matching` loads NumPy."""
