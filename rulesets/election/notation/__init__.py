"""From typed words to cards, targets, effects and dice."""
