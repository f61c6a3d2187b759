"""The function that a search runs, with its running line marked, and the stack of its calls."""

import ast
import inspect
import keyword
import re
from collections.abc import Callable
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from ttt_tui.explorer.diagram import Viewing
from ttt_tui.explorer.moment import Moment, NodeState, NodeView, QuestionKind, Statement
from ttt_tui.explorer.table import TableMoment
from ttt_tui.text.layout import width_of, wrap
from ttt_tui.text.spans import Line, Role, Span, Tint

_ROOM_FOR_FULL_INDENTS = 56


class Listing(NamedTuple):
    """A function's source, without its docstring and its types."""

    lines: list[str]
    rows: dict[Statement, int]
    """The line of each statement that the function has, counted from 0."""


@cache
def listing_of(function: Callable[..., object]) -> Listing:
    definition = ast.parse(inspect.getsource(function)).body[0]
    assert isinstance(definition, ast.FunctionDef)
    if ast.get_docstring(definition):
        del definition.body[0]
    definition.returns = None
    for argument in definition.args.args:
        argument.annotation = None
    source = ast.unparse(definition)
    return Listing(source.splitlines(), _statement_rows(ast.parse(source)))


def _statement_rows(function: ast.AST) -> dict[Statement, int]:
    """Each statement is known by its form, so the names of the variables don't matter."""
    rows: dict[Statement, int] = {}
    statements = [node for node in ast.walk(function) if isinstance(node, ast.stmt)]
    for statement in sorted(statements, key=lambda node: node.lineno):
        row = statement.lineno - 1
        match statement:
            case ast.Return():
                rows.setdefault(Statement.RETURN_LEAF, row)
                rows[Statement.RETURN_BEST] = row
            case ast.For():
                rows.setdefault(Statement.LOOP, row)
            case ast.If(body=[ast.Break()]):
                rows[Statement.CUT] = row
            case ast.Assign(targets=[ast.Subscript()]):
                rows.setdefault(Statement.STORE_LEAF, row)
                rows[Statement.STORE_BEST] = row
            case ast.Assign(value=ast.Call(func=ast.Name(id="max"))):
                rows.setdefault(Statement.TAKE_MAX, row)
            case ast.Assign(value=ast.Call(func=ast.Name(id="min"))):
                rows.setdefault(Statement.TAKE_MIN, row)
    return rows


def code_lines(
    moment: Moment,
    viewing: Viewing,
    width: int,
    height: int,
    function: Callable[..., object] | None = None,
) -> list[Line]:
    """The whole function if it fits, or else the lines around the running one, with its values.

    No line is marked at a question, since the running line could give an answer away. Another
    `function` with the same statements may be shown in place of the one that was recorded.
    """
    listing = listing_of(function or moment.trace.method.function)
    statement, values = moment.statement()
    question = viewing.question
    running = listing.rows[statement]
    if question and (viewing.given is None or question.kind is not QuestionKind.CUT):
        running = len(listing.lines)
    blocks = [_code_rows(code, width, row == running) for row, code in enumerate(listing.lines)]
    if values and running < len(blocks):
        _add_values(blocks[running], f"# {viewing.spelled(values)}", width)
    lines = [line for block in blocks for line in block]
    # The end of the function is shown for as long as the running line is in view, to keep it still.
    above = sum(map(len, blocks[:running]))
    # The view begins with the whole of the statement before that line, if there is room for it.
    before = len(blocks[running - 1])
    first = min(len(lines) - height, above - before if before <= height // 3 else above)
    return lines[max(0, first) :][:height]


def _code_rows(code: str, width: int, is_running: bool) -> list[Line]:
    """One line of code, wrapped. A narrow panel has half the indent."""
    indent = len(code) - len(code.lstrip())
    if width < _ROOM_FOR_FULL_INDENTS:
        indent = max(0, indent // 2 - 1)
    tint = Tint.MARKED if is_running else Tint.NONE
    words = [
        Span(word, Role.O if keyword.iskeyword(word.rstrip(": ")) else Role.PLAIN, tint)
        for word in re.findall(r"[^ ]+ *", code)
    ]
    first, *rest = wrap(words, max(1, width - 1 - indent), indent=4)
    pointer = Span(("▸" if is_running else " ").ljust(1 + indent), Role.ACCENT)
    return [[pointer, *first], *([Span(" " * (1 + indent)), *line] for line in rest)]


def _add_values(block: list[Line], values: str, width: int) -> None:
    """The values stand beside their line if there is room, and otherwise under it."""
    if width_of(block[-1]) + 1 + len(values) <= width:
        block[-1].append(Span(f" {values}", Role.ACCENT))
    else:
        block.append([Span(values.rjust(min(width, width_of(block[0]))), Role.ACCENT)])


def stack_lines(moment: Moment, viewing: Viewing, width: int, height: int) -> list[Line]:
    """A line for each call under way, from the root's. A table has its layers instead."""
    if isinstance(moment, TableMoment):
        return _layer_lines(moment, height)
    path = moment.way_to(viewing.question.path) if viewing.question else moment.path
    tree = moment.tree
    names = [tree.name(tree.root) or "root"]
    names += [f"└ {tree.move_words(a.node, b.node)}" for a, b in pairwise(path)]
    column = max(len("└ branch 1" if tree.highest > 1 else "└ X a1"), *map(len, names))
    lines = []
    for name, view in zip(names, path, strict=True):
        side = view.side if moment.has_children(view) else "leaf"
        line = [
            Span(f"{name:<{column}}", Role.STRONG if view is path[-1] else Role.PLAIN),
            Span(f" {side} ", Role.FAINT),
            Span(f"{_call_words(moment, viewing, view):<{19 - len(side)}}"),
        ]
        window = Span("  ".join(viewing.window_words(moment, view)), Role.FAINT)
        lines.append([*line, window] if width_of([*line, window]) <= width else line)
    if len(lines) <= height or height < 3:
        return lines[-height:]
    folded = [Span(f"  … {len(lines) - height + 1} more calls", Role.FAINT)]
    return [lines[0], folded, *lines[2 - height :]]


def _call_words(moment: Moment, viewing: Viewing, view: NodeView) -> str:
    if viewing.asks(QuestionKind.VALUE, view):
        return "returns ?"
    if view.value is None or viewing.hides(QuestionKind.VALUE, view):
        return ""
    question = viewing.question
    was_asked = question and question.kind is QuestionKind.VALUE and question.path == view.path
    verb = "returns" if view.state is NodeState.DONE or was_asked else "best so far"
    return f"{verb} {moment.tree.value_words(view.value)}"


def _layer_lines(moment: TableMoment, height: int) -> list[Line]:
    lines: list[Line] = []
    present = 0
    for depth, steps in moment.trace.layers.items():
        scored = max(0, min(moment.step + 1 - steps.start, len(steps)))
        role = Role.PLAIN if scored else Role.FAINT
        if moment.step in steps:
            role = Role.STRONG
            present = len(lines)
        lines.append([Span(f"depth {depth}: {scored:,} of {len(steps):,} scored", role)])
    first = max(0, min(present - height // 2, len(lines) - height))
    return lines[first:][:height][::-1]
