"""The screen of `referee play`, which guides a newcomer through a game."""
