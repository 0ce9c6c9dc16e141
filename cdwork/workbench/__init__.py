"""The page without code. `session.py` holds the choices and their results, and each panel shows some of them."""
