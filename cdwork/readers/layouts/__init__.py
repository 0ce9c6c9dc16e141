"""From rows or records to a corpus or a network."""
