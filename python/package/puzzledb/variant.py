"""Variant Sudoku: killer, jigsaw, thermo and the rest.

>>> solve(generate(seed=1, rules="killer,diagonal", size=6)[0]).solution_count
1

A puzzle is its text in any notation that `import` reads, such as ISS text or an f-puzzles link. `solve` takes
`max_solutions`. `generate` takes `rules`, `size` and `level`.
"""

from ._game import Game

__all__ = ["check", "draw", "generate", "read", "score", "solve"]

_game = Game("variant")

solve = _game.solve
check = _game.check
score = _game.score
generate = _game.generate
read = _game.read
draw = _game.draw
