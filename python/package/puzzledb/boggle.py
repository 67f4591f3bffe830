"""Boggle: every word that a board spells.

>>> solve("pers latg sine ters", lexicon="en").status
'solved'

A puzzle is its rows of letters with the option `lexicon`, `fr` or `en`; or a dict of `board` and `lexicon`. An imported
lexicon needs its `Database`. The methods are `exact`, `score`, `bisect` and `rivals`. `generate` takes `dice` and
`lexicon`, and `draw` takes the `word` whose path it shows. `dice` is `fr`, `en`, `en5`, a file, or a list such as
`["aaeegn", ...]`.
"""

from ._game import Game

__all__ = ["check", "draw", "generate", "read", "score", "solve"]

_game = Game("boggle", depth=1, piece=r"\w+")

solve = _game.solve
check = _game.check
score = _game.score
generate = _game.generate
read = _game.read
draw = _game.draw
