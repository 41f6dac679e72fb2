"""The command line, scripts, the shell, completion and help."""
