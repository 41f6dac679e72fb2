"""Any other table game, as the program offers it."""
