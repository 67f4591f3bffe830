"""Halma: bringing the pawns home in the fewest moves.

>>> solve(generate(seed=1, size=4, pawns=3)[0], method="optimal").status
'solved'

A puzzle is a dict of `size`, `jumps` and `pawns`, or its pawns with the options `size` and `jumps`. The methods are
`best`, `optimal`, `beam`, and the paper's `a` to `d`; `beam` and `d` take `width`. `generate` takes `size`, `jumps`,
`pawns` and `u0`.
"""

from ._game import Game

__all__ = ["check", "draw", "generate", "read", "score", "solve"]

_game = Game("halma", depth=3)

solve = _game.solve
check = _game.check
score = _game.score
generate = _game.generate
read = _game.read
draw = _game.draw
