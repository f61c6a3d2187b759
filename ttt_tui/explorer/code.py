"""The function that a search runs, with its running line marked, and the stack of its calls."""

import ast
import inspect
import keyword
import re
from collections.abc import Callable
from functools import cache

from ttt_tui.explorer.diagram import Viewing
from ttt_tui.explorer.moment import Moment, NodeState, NodeView, QuestionKind
from ttt_tui.explorer.table import TableMoment
from ttt_tui.text.layout import width_of, wrap
from ttt_tui.text.spans import Lines, Role, Span, Tint, accent, faint

_ROOM_FOR_FULL_INDENTS = 56


@cache
def listing_of(function: Callable[..., object]) -> list[str]:
    """The lines of a function's source, without its docstring and its types."""
    definition = ast.parse(inspect.getsource(function)).body[0]
    assert isinstance(definition, ast.FunctionDef)
    if ast.get_docstring(definition):
        del definition.body[0]
    definition.returns = None
    for argument in definition.args.args:
        argument.annotation = None
    return ast.unparse(definition).splitlines()


def code_lines(
    moment: Moment,
    viewing: Viewing,
    width: int,
    height: int,
    function: Callable[..., object] | None = None,
) -> Lines:
    """The whole function if it fits, or else the lines around the running one, with its values.

    No line is marked at a question, since the running line could give an answer away. Another
    `function` with the same statements may be shown in place of the one that was recorded.
    """
    listing = listing_of(function or moment.trace.method.function)
    statement, values = moment.statement()
    text, which = statement.value
    running = [row for row, code in enumerate(listing) if text in code][which]
    question = viewing.question
    if question and (viewing.given is None or question.kind is not QuestionKind.CUT):
        running = len(listing)
    blocks = [_code_rows(code, width, row == running) for row, code in enumerate(listing)]
    if values and running < len(blocks):
        _add_values(blocks[running], f"# {viewing.spelled(values)}", width)
    lines = [line for block in blocks for line in block]
    # The end of the function is shown for as long as the running line is in view, to keep it still.
    above = sum(map(len, blocks[:running]))
    # The view begins with the whole of the statement before that line, if there is room for it.
    before = len(blocks[running - 1])
    first = min(len(lines) - height, above - before if before <= height // 3 else above)
    return lines[max(0, first) :][:height]


def _code_rows(code: str, width: int, is_running: bool) -> Lines:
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
    pointer = accent(("▸" if is_running else " ").ljust(1 + indent))
    return [[pointer, *first], *([Span(" " * (1 + indent)), *line] for line in rest)]


def _add_values(block: Lines, values: str, width: int) -> None:
    """The values stand beside their line if there is room, and otherwise under it."""
    if width_of(block[-1]) + 1 + len(values) <= width:
        block[-1].append(accent(f" {values}"))
    else:
        block.append([accent(values.rjust(min(width, width_of(block[0]))))])


def stack_lines(moment: Moment, viewing: Viewing, width: int, height: int) -> Lines:
    """A line for each call under way, as far as they fit. A table has its layers instead."""
    if isinstance(moment, TableMoment):
        return _layer_lines(moment, height)
    path = viewing.calls(moment)
    names = [path[0].name or "root", *(f"└ {view.move}" for view in path[1:])]
    column = max(len("└ X a1" if path[0].position else "└ branch 1"), *map(len, names))
    lines = []
    for name, view in zip(names, path, strict=True):
        side = view.side if view.has_children else "leaf"
        line = [
            Span(f"{name:<{column}}", Role.STRONG if view is path[-1] else Role.PLAIN),
            faint(f" {side} "),
            Span(f"{_call_words(viewing, view):<{19 - len(side)}}"),
        ]
        window = faint("  ".join(viewing.window_words(view)))
        lines.append([*line, window] if width_of([*line, window]) <= width else line)
    return lines[-height:]


def _call_words(viewing: Viewing, view: NodeView) -> str:
    if viewing.asks(QuestionKind.VALUE, view):
        return "returns ?"
    if view.value is None or viewing.hides(QuestionKind.VALUE, view):
        return ""
    returns = view.state is NodeState.DONE or viewing.kind_at(view) is QuestionKind.VALUE
    return f"{'returns' if returns else 'best so far'} {view.value_words}"


def _layer_lines(moment: TableMoment, height: int) -> Lines:
    """A line for each depth, from the root's, or else for those around the present one."""
    lines: Lines = []
    present = moment.tree.depth(moment.path[-1].node)
    left = moment.step + 1
    for depth, size in moment.trace.layers.items():
        scored = min(left, size)
        left -= scored
        role = Role.STRONG if depth == present else Role.PLAIN if scored else Role.FAINT
        lines.insert(0, [Span(f"depth {depth}: {scored:,} of {size:,} scored", role)])
    return lines[: max(height, present + height // 2 + 1)][-height:]
