"""Takes steps in order. The command, the notebook, the workbench and a study all come through here."""
