"""Rockse: the lightest path across a grid, by jumps that bonus cells unlock.

>>> solve([[2, -4], [1, 7]], jumps=[(0, 1), (1, 0)]).weight
5

A puzzle is a matrix with the options `jumps` and `bonus`, or a dict of `grid`, `jumps` and `bonus`. The methods are
`exact`, `dp`, `exhaustive` and `greedy`, the last two with `horizon`. `generate` takes `size`, `jumps`, `bonus_cells`,
`reach` and `holes`.
"""

from ._game import Game

__all__ = ["check", "draw", "generate", "read", "score", "solve"]

_game = Game("rockse", piece=r"\W*\d+, ?\d+\W*")

solve = _game.solve
check = _game.check
score = _game.score
generate = _game.generate
read = _game.read
draw = _game.draw
