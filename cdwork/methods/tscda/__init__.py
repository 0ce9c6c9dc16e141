"""TSCDA. Start with method.py, which calls the other files in the article's order."""
