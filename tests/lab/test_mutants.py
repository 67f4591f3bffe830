"""Changes each key's program in every small way. Each change must be caught, or be known to be harmless."""

import ast
import copy
import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

SWAPS = {
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Add],
    ast.Pow: [ast.Mult],
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.Eq: [ast.NotEq, ast.GtE],
    ast.NotEq: [ast.Eq],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
}
TWINS = [
    ("i", "j"),
    ("delta_i", "delta_j"),
    ("i_dest", "j_dest"),
    ("code", "code_dest"),
    ("p1", "p2"),
    ("debut", "fin"),
]
NAMES = dict(TWINS) | {second: first for first, second in TWINS}


def changes(node):
    """What a node may be replaced with."""

    def with_(**fields):
        return type(node)(**{**dict(ast.iter_fields(node)), **fields})

    match node:
        case ast.Constant(value=bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(value=int(value)):
            yield from (ast.Constant(value + 1), ast.Constant(value - 1))
        case ast.Name(id=name, ctx=ast.Load()) if name in NAMES:
            yield with_(id=NAMES[name])
        case ast.BinOp(op=op) | ast.AugAssign(op=op) | ast.BoolOp(op=op):
            yield from (with_(op=other()) for other in SWAPS.get(type(op), []))
        case ast.Compare(ops=ops):
            for at, op in enumerate(ops):
                yield from (with_(ops=[*ops[:at], other(), *ops[at + 1 :]]) for other in SWAPS.get(type(op), []))
        case ast.UnaryOp(operand=operand):
            yield operand
        case ast.Subscript(value=whole, slice=ast.Slice(lower=None, upper=None)):
            yield whole
        case ast.Assign(targets=[ast.Name(id=name) as target], value=ast.BinOp(left=ast.Name(id=left)) as value):
            if name == left:
                yield ast.AugAssign(target, value.op, value.right)
        case ast.For(iter=items):
            for bounds in ("[1:]", "[:-1]", "[:1]"):
                yield with_(iter=ast.parse(f"list({ast.unparse(items)}){bounds}", mode="eval").body)
    if isinstance(node, ast.BoolOp):
        yield from node.values
    if isinstance(node, ast.If):
        yield with_(test=ast.Constant(True))
    if isinstance(node, ast.stmt) and not isinstance(node, ast.FunctionDef):
        yield ast.Pass()


def replaced(root, old, new):
    class Replacer(ast.NodeTransformer):
        def visit(self, node):
            return new if node is twin else self.generic_visit(node)

    copies = {}
    root = copy.deepcopy(root, copies)
    twin = copies[id(old)]
    return ast.unparse(ast.fix_missing_locations(Replacer().visit(root)))


def mutants(source):
    """The function that each changes, its changed line, and the whole program."""
    whole = ast.unparse(ast.parse(source))
    for function in (it for it in ast.parse(whole).body if isinstance(it, ast.FunctionDef)):
        before = ast.unparse(function)
        for node in (it for statement in function.body for it in ast.walk(statement)):
            for new in changes(node):
                after = replaced(function, node, new)
                old, line = next(it for it in zip(before.splitlines(), after.splitlines()) if it[0] != it[1])
                line = f"without {old.strip()}" if isinstance(new, ast.Pass) else line.strip()
                yield function.name, line, whole.replace(before, after)


def harmless(game):
    """Each line of the file that is no comment is a function and a change to it."""
    lines = Path(__file__).with_name(f"harmless-{game}.txt").read_text().splitlines()
    return {line for line in lines if line and not line.startswith("#")}


@pytest.mark.parametrize("game", ["rockse", "queens", "boggle"])
def test_every_change_that_matters_is_caught(kits, game, monkeypatch):
    kit = kits[game]
    # Only the cases that every seed has.
    calls, others = kit.calls(1), kit.calls(2)
    for call, other in zip(calls, others):
        call.cases = [case for case in call.cases if case in other.cases]
    monkeypatch.setattr(kit.settings, "seconds", 0.7)

    def survives(mutant):
        function, _, source = mutant
        for part in ([it for it in calls if it.function == function], calls):
            marker = kit.marker(source)
            if any(marker.function(call).verdict != "correct" for call in part):
                return False
        return True

    everyone = list(mutants(kit.solution))
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        survivors = {f"{it[0]}: {it[1]}" for it, lives in zip(everyone, pool.map(survives, everyone)) if lives}
    print(f"{game}: {len(everyone)} mutants", *sorted(survivors), sep="\n")
    assert len(everyone) > 50
    assert survivors == harmless(game)
