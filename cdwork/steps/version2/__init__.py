"""Opens what format version 2 stored, which knew a theme by one word and a document by its row.

Its themes are taken from its report's tables, since a later release may find others. Where no report has them, a name
waits to be placed.
"""
