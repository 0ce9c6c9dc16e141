"""Partition -> tables: themes, documents, matrices, structure and the methods paragraph."""
