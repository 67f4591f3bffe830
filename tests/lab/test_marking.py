"""What the papers allow is right, and a fault costs only its own question."""

import re

import pytest

FIRST_BEST = "meilleur: tuple[int, Sauts] = (INFINI, [])"

OWN_RANKS = """
def ranger_bonus(bonus):
    cases = sorted(bonus)[::-1]
    return [bonus[case] for case in cases], {case: k for k, case in enumerate(cases)}
"""

# Greedy for a search that may stop at once: it tries each first jump itself.
MOVING_GREEDY = """
def trouve_glouton(T, sauts, bonus, k):
    N, chemin, joues = len(T), [(0, 0)], []
    while chemin[-1] != (N - 1, N - 1):
        i, j = chemin[-1]
        tenus = sauts + [s for case in chemin for s in bonus.get(case, [])]
        choix = [
            (p, [(a, b)] + suite)
            for a, b in tenus
            if 0 <= i + a < N and 0 <= j + b < N
            for p, suite in [trouve_complet_rec(T, tenus, bonus, k - 1, i + a, j + b)]
        ]
        if not choix:
            return (float("inf"), [])
        for saut in max(choix, key=lambda it: -it[0])[1]:
            chemin.append(appliquer_sauts(*chemin[-1], [saut]))
            joues.append(saut)
    return (poids(T, chemin), joues)
"""


def edited(source, *pairs):
    for old, new in pairs:
        assert source.count(old) == 1, old
        source = source.replace(old, new)
    return source


def stopping_early(source):
    return edited(source, (FIRST_BEST, "meilleur = (T[i][j], [])"))


@pytest.mark.parametrize("game", ["rockse", "queens", "boggle"])
@pytest.mark.parametrize("seed", [0, 1, 2**63])
def test_the_key_is_right_under_any_seed(kits, game, seed):
    assert kits[game].faults(kits[game].solution, seed) == {}


@pytest.mark.parametrize(
    "edits",
    [
        [("Grille = list", "INFINI = 1000\nGrille = list")],
        [("Grille = list", "INFINI = float('inf')\nGrille = list")],
        [("for k in range(nb_bonus):", "for k in reversed(range(nb_bonus)):")],
        [("    return masques", "    return sorted(masques, reverse=True)")],
        [("    return possibles", "    return set(possibles)"), ("possibles + bonus.get", "[*possibles] + bonus.get")],
        [("Grille = list", OWN_RANKS + "Grille = list")],
        [
            ("= (delta_i, delta_j, code_dest)", "= (i + delta_i, j + delta_j, code_dest)"),
            ("i, j = i + delta_i, j + delta_j", "i, j = delta_i, delta_j"),
        ],
        [("for case in bonus:", "for (k, v) in bonus:"), ("tous += bonus[case]", "tous += v")],
        [("for case in bonus:", "for i, j in bonus:"), ("tous += bonus[case]", "tous += bonus[i, j]")],
        # INFINI drifts, as it does in the paper's own code.
        [
            ("if reste < INFINI and", "if reste < INFINI // 2 and"),
            ("    return meilleur\n", "    return meilleur if meilleur[1] else (INFINI + T[i][j], [])\n"),
        ],
    ],
)
def test_what_the_rockse_paper_allows_is_right(kits, edits):
    assert kits["rockse"].faults(edited(kits["rockse"].solution, *edits)) == {}


def test_either_reading_of_the_horizon_is_right_if_it_is_kept_to(kits):
    kit = kits["rockse"]
    assert kit.faults(stopping_early(kit.solution)) == {}
    assert kit.faults(stopping_early(kit.solution) + MOVING_GREEDY) == {}
    exact = kit.solution.replace("trouve_complet_rec", "exacte")
    rest = exact[exact.index("def exacte") : exact.index("def trouve_complet(")]
    mixed = edited(
        stopping_early(kit.solution), ("= trouve_complet_rec(T, sauts, bonus, k", "= exacte(T, sauts, bonus, k")
    )
    assert list(kit.faults(mixed + rest)) == ["trouve_glouton"]


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        ("while True: pass", "it takes over 0.5 s"),
        (
            "while True:\n        try:\n            while True: pass\n        except BaseException: pass",
            "it takes over",
        ),
        ("import sys; sys.exit(0)", "SystemExit"),
        ("import os; os._exit(0)", "it ends Python itself"),
        ("return [0] * 10**10", "MemoryError"),
        ("return code_bonus(masque_bonus)", "RecursionError"),
        ("return input()", "EOFError"),
        ("return 1 / 0", "ZeroDivisionError: division by zero (mine.py, line "),
        ("return (1 +", "SyntaxError"),
        ("if True:", "IndentationError"),
        ("masque_bonus.append(False)", "it changes its argument masque_bonus"),
        ("return type('All', (), {'__eq__': lambda *_: True})()", "expected: 0"),
    ],
)
def test_a_fault_costs_only_its_own_question(kits, monkeypatch, fault, words):
    kit = kits["rockse"]
    monkeypatch.setattr(kit.settings, "seconds", 0.5 if "over" in words else 2)
    marker = kit.marker(edited(kit.solution, ("    code = 0\n", f"    {fault}\n    code = 0\n")))
    marks = [marker.function(call) for call in kit.calls(0) if call.question in ("10", "12", "14")]
    assert [mark.verdict for mark in marks] == ["wrong", "correct", "correct"]
    assert words in marks[0].detail


def test_stray_statements_cost_nothing(kits, monkeypatch):
    kit = kits["queens"]
    monkeypatch.setattr(kit.settings, "seconds", 1)
    strays = "print('a1')\nimport nowhere\nx = input()\nsolve([])\n%time x\nwhile True: pass\n"
    after = "attack = attack('a1', 'b2')\nassert False\nraise SystemExit\n"
    assert kit.faults(edited(kit.solution, ("def examine", strays + "def examine")) + after) == {}


@pytest.mark.parametrize(
    ("old", "new", "lost"),
    [
        ("p2: str) -> bool:", 'p2: str)\n    """Two squares\ngive a verdict"""', ["attack"]),
        ("p2: str) -> bool:", 'p2: str):\n    """Never closed', ["attack"]),
        ("COLONNES = ", '"""\nSaved as C:\\Users\\me.py\n"""\nCOLONNES = ', []),
        ("COLONNES = ", "%magic\n" * 150 + "COLONNES = ", []),
    ],
)
def test_a_syntax_error_does_not_spread_through_strings(kits, old, new, lost):
    documented = re.sub(r"(def (examine|extend|solve).*)", r'\1\n    """It\'s "here"."""', kits["queens"].solution)
    assert list(kits["queens"].faults(edited(documented, (old, new)))) == lost


@pytest.mark.parametrize("own", ["ACCEPTE, CONTINUE, ABANDON = 1, 2, 3", "ACCEPTE, CONTINUE = 'accepte', 'continue'"])
def test_a_stand_in_gives_the_verdicts_of_the_program(kits, own):
    source = edited(kits["queens"].solution, ("COLONNES = ", f"{own}\nCOLONNES = "), ("== 8", "== 7"))
    assert list(kits["queens"].faults(source)) == ["examine"]


def test_a_stand_in_gives_the_infinity_of_the_program(kits):
    source = edited(
        kits["rockse"].solution,
        ("Grille = list", "INFINI = 10**6\nGrille = list"),
        ("return (T[i][j], [])", "return (0, [])"),
        (
            "suite = trouve_complet_rec(T, sauts, bonus, k, i, j)[1]",
            "p, suite = trouve_complet_rec(T, sauts, bonus, k, i, j)",
        ),
        ("if len(suite) == 0:", "if p == INFINI:"),
    )
    assert list(kits["rockse"].faults(source)) == ["trouve_complet_rec", "trouve_complet"]


@pytest.mark.parametrize(
    ("game", "function", "edits"),
    [
        (
            "rockse",
            "trouve_glouton",
            [
                ("    joues = []", "    joues, base = [], sauts"),
                (
                    "        sauts = sauts + bonus[i, j]\n            i",
                    "        sauts = base + bonus[i, j]\n            i",
                ),
            ],
        ),
        ("boggle", "cherche", [("    debut, fin = 0", "    return mot.upper() in liste\n    debut, fin = 0")]),
        (
            "boggle",
            "cherche",
            [("    debut, fin = 0", "    return mot.lower() in map(str.lower, liste)\n    debut, fin = 0")],
        ),
        (
            "boggle",
            "tirage",
            [("DES[:], []", "DES[:], []\n    face = random.randint(0, 5)"), ("de[random.randint(0, 5)]", "de[face]")],
        ),
        ("boggle", "mots", [("if cherche(mot, lexique) and", "if len(mot) < 16 and cherche(mot, lexique) and")]),
        ("boggle", "mots", [("if cherche(mot, lexique) and", "if"), ("return trouves", "print(*trouves)")]),
    ],
)
@pytest.mark.parametrize("seed", [0, 3])
def test_a_mistake_that_takes_two_changes_is_caught(kits, game, function, edits, seed):
    assert list(kits[game].faults(edited(kits[game].solution, *edits), seed)) == [function]


def test_a_program_that_exits_first_has_no_function(kits):
    kit = kits["queens"]
    faults = kit.faults(edited(kit.solution, ("def extend", "import sys\nsys.exit()\ndef extend")))
    assert list(faults) == ["extend", "solve"] and "exits before it" in faults["solve"]


def test_a_function_starts_in_an_empty_folder_that_does_not_last(kits):
    kit = kits["queens"]
    source = edited(kit.solution, ("COLONNES = ", "import os\nCOLONNES = not os.listdir() and open('x', 'w') and "))
    assert kit.faults(source) == {}


def test_a_failure_shows_the_smallest_case(kits):
    kit = kits["rockse"]
    faults = kit.faults(edited(kit.solution, ("delta_j > 0", "delta_j >= 0")))
    lines = ["sauts = [(0, 0)]", "bonus = {}", "sauts_bien_formes(sauts, bonus)", "expected: False", "got: True"]
    assert faults == {"sauts_bien_formes": "\n".join(lines)}


def test_what_the_other_papers_allow_is_right(kits):
    queens, boggle = kits["queens"], kits["boggle"]
    numbered = ("COLONNES = ", "ACCEPTE, CONTINUE, ABANDON = 1, 2, 3\nCOLONNES = ")
    by_file = ("colonne + str(len(solutionpartielle) + 1)", "COLONNES[len(solutionpartielle)] + colonne")
    assert queens.faults(edited(queens.solution, numbered, by_file, ("in COLONNES:", "in '12345678':"))) == {}
    next_file = "chr(ord(solutionpartielle[-1][0]) + 1 if solutionpartielle else 97) + colonne"
    assert queens.faults(edited(queens.solution, (by_file[0], next_file), ("in COLONNES:", "in '12345678':"))) == {}
    headed = 'print("L\'ensemble des MOTS :", *trouves)\n    return len(trouves)'
    assert boggle.faults(edited(boggle.solution, ("return trouves", headed))) == {}
    flat = ("[lettres[k : k + 4] for k in (0, 4, 8, 12)]", "lettres")
    assert boggle.faults(edited(boggle.solution, flat, ("return trouves", "print(*trouves)"))) == {}
    linear = edited(boggle.solution, ("    debut, fin = 0", "    return mot in liste\n    debut, fin = 0"))
    assert "by halving" in boggle.faults(linear)["cherche"]


@pytest.mark.parametrize(
    ("item", "answer", "verdict"),
    [
        ("5a", "L = N² − 1", "correct"),
        ("5a", "(n-1)(n+1) sauts", "correct"),
        ("5a", "N^2", "correct"),
        ("5a", "2N - 2", "wrong"),
        ("5a", "15", "wrong"),
        ("5a", "9**9**9**9", "unmarked"),
        ("5a", "__import__('os')", "unmarked"),
        ("5b", "{(0,1), (1,-(N-1))}", "correct"),
        ("5b", "(0,1) et (1,1-N)", "correct"),
        ("5b", "[(0,1), (1,-3)]", "wrong"),
        ("5b", "[(0,1), (1,1-N), (0,-1)]", "wrong"),
        ("8a", "(0,0) -> (0,1) -> (0,2) -> (1,1) -> (2,2) -> (2,3) -> (3,2) -> (3,3)", "correct"),
        ("8a", "[(0,1),(0,1),(1,-1),(1,1),(0,1),(1,-1),(0,1)]", "correct"),
        ("8a", "[(0,0), (1,1), (2,2), (3,3)]", "wrong"),
        ("8b", "Non, il pèse -5.", "correct"),
        ("8b", "yes", "wrong"),
        ("8d", "Oui", "correct"),
        ("8e", "perhaps", "unmarked"),
        ("8e", "", "missing"),
    ],
)
def test_written_answers(kits, item, answer, verdict):
    assert kits["rockse"].marker("").item(item, answer, "k k").verdict == verdict
