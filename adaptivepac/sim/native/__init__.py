"""All that touches numba's insides. The rest of the program uses only its decorators and `Block`."""
