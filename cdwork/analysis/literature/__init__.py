"""Who publishes, where, and with whom."""
