"""The two families of methods: those that divide a network, and those that learn from documents."""
