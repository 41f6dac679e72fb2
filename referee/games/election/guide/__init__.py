"""War of Election's guide for newcomers."""

from referee.games.election.guide.board import board, hand
from referee.games.election.guide.lessons import goal, lessons
from referee.games.election.guide.menus import automatic, first_question
from referee.games.election.sentences import newcomer_sentence as sentence

__all__ = ["automatic", "board", "first_question", "goal", "hand", "lessons", "sentence"]
