"""Change over time: periods, trends, bursts and evolution."""
