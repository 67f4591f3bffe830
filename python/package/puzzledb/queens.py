"""N-Queens: completing a board, and counting its solutions.

>>> solve({"n": 4, "queens": "b1"}).solution
'b1 d2 a3 c4'

A puzzle is a size, its queens with the option `n`, or a dict of `n` and `queens`. The methods are `first`, `count`,
`all` and `backtrack`. `generate` takes `n`, `placed`, `random` and `unique`.
"""

from ._game import Game

__all__ = ["check", "draw", "generate", "read", "score", "solve"]

_game = Game("queens", piece=r"[A-Za-z]+\d+|[Qq._]+")

solve = _game.solve
check = _game.check
score = _game.score
generate = _game.generate
read = _game.read
draw = _game.draw
