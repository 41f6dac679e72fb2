"""Any other table game: only its result is known."""
