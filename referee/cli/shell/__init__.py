"""The shell: commands one after another, from a pipe or at a prompt."""
