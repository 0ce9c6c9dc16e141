"""All that `edit` and `revise` do."""
