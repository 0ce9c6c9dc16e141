"""Partition -> results -> sections of blocks -> a notebook and a web page; and the command's way of running it."""
