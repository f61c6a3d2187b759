"""Plants one bug at a time in an engine's source, at every place where one of a kind fits."""

import ast
from copy import deepcopy
from typing import NamedTuple

OPPOSITES = [("max", "min"), ("X", "O"), ("alpha", "beta"), (True, False)]
COMPARISONS = {
    ast.Gt: [ast.Lt, ast.GtE],
    ast.Lt: [ast.Gt, ast.LtE],
    ast.GtE: [ast.LtE],
    ast.LtE: [ast.GtE],
    ast.Eq: [ast.NotEq],
}


class Bug(NamedTuple):
    function: str
    """The innermost function whose source was changed."""
    kind: str
    line: int
    source: str


def bugs_for(source):
    """Every engine that differs from this one by one bug inside a function.

    The source must be in the form that `ast.unparse` gives, so that its lines keep their numbers.
    """
    module = ast.parse(source)
    functions = [node for node in ast.walk(module) if isinstance(node, ast.FunctionDef)]
    # An inner function comes later in the walk, and so takes its nodes over.
    owners = {node: f for f in functions for part in f.body for node in ast.walk(part)}
    for index, node in enumerate(ast.walk(module)):
        for kind, replacement in changes(node, functions) if node in owners else ():
            line = node.end_lineno + 1 if kind == "leaves its loop at once" else node.lineno
            yield Bug(owners[node].name, kind, line, replaced(module, index, replacement))


def replaced(module, index, replacement):
    module = deepcopy(module)
    target = list(ast.walk(module))[index]

    class Replacer(ast.NodeTransformer):
        def visit(self, node):
            return replacement if node is target else self.generic_visit(node)

    return ast.unparse(ast.fix_missing_locations(Replacer().visit(module)))


def opposite(value):
    for pair in OPPOSITES:
        if type(value) is type(pair[0]) and value in pair:
            return pair[value == pair[0]]
    return None


def changed(node, **fields):
    return type(node)(**(dict(ast.iter_fields(node)) | fields))


def expression(source):
    return ast.parse(source, mode="eval").body


def partners(name, functions):
    """The functions that call this one and that it calls, as `min_value` does with `max_value`."""
    uses = {f.name: {n.id for n in ast.walk(f) if isinstance(n, ast.Name)} for f in functions}
    return [o for o in uses if o != name and name in uses[o] and o in uses.get(name, ())]


def changes(node, functions):
    match node:
        case ast.Name(id="inf") | ast.Call(args=[ast.Constant(value="inf" | "-inf")]):
            yield "starts at 0", ast.Constant(0)
        case ast.Name(id=name, ctx=ast.Load()):
            if opposite(name):
                yield "the opposite name", ast.Name(opposite(name), ast.Load())
            for partner in partners(name, functions):
                yield "calls the wrong function", ast.Name(partner, ast.Load())
        case ast.Return(value=value) if value and not isinstance(value, ast.Constant):
            yield (
                "prints in place of a return",
                ast.Expr(expression(f"print({ast.unparse(value)})")),
            )
            yield "a return is lost", ast.Expr(value)
        case ast.Return(value=ast.Constant(value=bool(value))):
            yield "a name that is not defined", ast.Return(expression(str(value).lower()))
        case ast.Call(func=ast.Attribute(attr="deepcopy") | ast.Name(id="deepcopy"), args=[board]):
            yield "a shallow copy", expression(f"{ast.unparse(board)}.copy()")
        case ast.Constant(value=value) if opposite(value) is not None:
            yield "the opposite constant", ast.Constant(opposite(value))
        case ast.Constant(value=int(value)):
            yield "a wrong number", ast.Constant(0 if value in (1, 10, 100, 1000) else value - 1)
        case ast.UnaryOp(op=ast.USub() | ast.Not()):
            yield "a sign or a not is lost", node.operand
        case ast.Compare(ops=[comparison]):
            for other in COMPARISONS.get(type(comparison), ()):
                yield "a wrong comparison", changed(node, ops=[other()])
        case ast.BoolOp():
            yield "a condition is lost", node.values[0]
            yield "a condition is lost", node.values[-1]
        case ast.Call(func=ast.Name(id="max" | "min"), args=[_, last]):
            yield "keeps the last value", last
        case ast.Call(func=ast.Attribute(attr="copy") as method):
            yield "a copy is lost", method.value
        case ast.Call(func=ast.Name(id="str"), args=[board]):
            yield "a key leaves out a row", expression(f"str({ast.unparse(board)}[1:])")
        case ast.For():
            yield "leaves its loop at once", changed(node, body=[*node.body, ast.Break()])
            later = expression(f"list({ast.unparse(node.iter)})[1:]")
            yield "skips the first", changed(node, iter=later)
        case ast.If(orelse=[]) | ast.Assign(targets=[ast.Subscript()]):
            yield "a statement is lost", ast.Pass()
