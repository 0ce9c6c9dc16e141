"""How far a partition can be trusted: resampling, significance, other settings and other methods."""
