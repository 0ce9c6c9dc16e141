"""The report: what its notebook calls, and the command that runs that notebook and renders its page."""
