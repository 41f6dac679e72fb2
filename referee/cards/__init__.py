"""Known cards: those remembered from play, and packs."""
