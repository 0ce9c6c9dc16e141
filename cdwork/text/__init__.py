"""Words and texts: cleaning, cutting, spelling, and editing a corpus."""
