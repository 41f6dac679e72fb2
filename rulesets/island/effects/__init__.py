"""What event cards and skills do in Ghost Island."""
