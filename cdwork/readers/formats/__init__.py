"""From bytes to rows, records or a graph."""
