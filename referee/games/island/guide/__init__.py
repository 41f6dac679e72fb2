"""Ghost Island's guide for newcomers."""

from referee.games.island.guide.board import board, hand
from referee.games.island.guide.lessons import goal, lessons
from referee.games.island.guide.menus import automatic, first_question
from referee.games.island.sentences import newcomer_sentence as sentence

__all__ = ["automatic", "board", "first_question", "goal", "hand", "lessons", "sentence"]
