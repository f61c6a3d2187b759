"""A search as homework: the task, the tree with named nodes, and a table to fill in or its key."""

from collections.abc import Iterator
from itertools import count, islice, product
from string import ascii_uppercase

from ttt_tui.explorer.diagram import Diagram, Viewing
from ttt_tui.explorer.moment import Moment, NodeState, NodeView
from ttt_tui.explorer.outline import outline
from ttt_tui.explorer.solution import Order
from ttt_tui.explorer.trees import Path
from ttt_tui.game import Position, UnreadableError
from ttt_tui.text.layout import wrap
from ttt_tui.text.spans import Lines, Span, strong
from ttt_tui.text.words import counted, rules_words

_MOST_NODES = 1500
_PAGE_WIDTH = 100
_PAGE_HEIGHT = 200
_PROSE_WIDTH = 80
_BLANK = "______"
_AIMS = "Max takes the highest value, and min the lowest."


class Worksheet:
    """What the text and the page both say. An answer is empty on a blank sheet."""

    def __init__(self, end: Moment, blank: bool, infinity: str = "inf") -> None:
        """Text spells infinity out, since not every terminal or printer has its sign."""
        self.moment = end.trace.moment(-1) if blank else end
        """A blank sheet is drawn from before the search, so it can give nothing away."""
        self._trace = end.trace
        self._infinity = infinity
        self.blank = blank
        self.views = list(islice(self.moment.descendants(self.moment.root), _MOST_NODES + 1))
        if len(self.views) > _MOST_NODES:
            raise UnreadableError(
                f"a worksheet has up to {_MOST_NODES:,} nodes",
                "give --depth 2, say, or a later position",
            )
        self.names = self._name_nodes()
        self.is_sorted = end.trace.options.order is not Order.READING
        """Sorted branches keep their numbers, which then can't be counted from the left."""
        self.title = end.trace.method.title + ("" if blank else ": the answers")
        self.columns = ["Node", "Value", *(["α", "β", "Cuts"] if end.trace.method.cuts else [])]

    def instructions(self) -> list[str]:
        """Paragraphs that let a student do the sheet with nothing else at hand."""
        task = "Give each named node's value, working from left to right."
        method = self._trace.method
        if method.cuts:
            task += (
                f" Start with α = −{self._infinity} and β = +{self._infinity}. "
                "Cut a node's other children as soon as "
                f"α {'>' if method.strict else '≥'} β. Give α and β as they stand when the node is "
                "left, and list what it cuts: named nodes, or else moves. Write ≤ or ≥ before a "
                'value that a cut has left as a bound, and "cut off" for a node that is never '
                "reached."
            )
        position = self.moment.root.position
        game, naming = _board_words(position) if position else self._number_words()
        depth = self._trace.options.depth
        if depth < self._trace.tree.height:
            game += f" What is unfinished {counted(int(depth), 'level')} down counts as 0."
        return [game, task, naming]

    def rows(self) -> Iterator[list[str]]:
        """A row of the table for each node that has children."""
        for view in self.views:
            if view.has_children:
                fields = [f"{self.names[view.path]} ({view.side})", *self._answers(view)]
                yield (fields + [""] * len(self.columns))[: len(self.columns)]

    def last_questions(self) -> list[tuple[str, str]]:
        return [
            ("Best move at the root", "" if self.blank else self.moment.best_move() or "none"),
            ("Nodes visited, the root included", "" if self.blank else str(self._trace.nodes)),
        ]

    def _name_nodes(self) -> dict[Path, str]:
        """The tree's own names, and A, B, C and so on for the other nodes that have children.

        A board that two paths lead to has two names, since its bounds and cuts may differ.
        """
        taken = {view.name for view in self.views}
        letters = ("".join(name) for n in count(1) for name in product(ascii_uppercase, repeat=n))
        free = (name for name in letters if name not in taken)
        named = (view for view in self.views if view.name or view.has_children)
        return {view.path: view.name or next(free) for view in named}

    def _number_words(self) -> tuple[str, str]:
        """For a tree of numbers: what the game is, and how to name a move."""
        numbering = "as the tree shows it" if self.is_sorted else "counted from the left"
        has_names = any(view.name for view in self.views[1:])
        by_name = "by the node that it leads to, or else " if has_names else ""
        return (
            f"{self.moment.root.side.title()} chooses at the root, and the two take turns. "
            f"{_AIMS} Each leaf is worth its number.",
            f'Name a move {by_name}by the number of its branch, {numbering}, as in "branch 2".',
        )

    def _answers(self, view: NodeView) -> list[str]:
        if self.blank:
            return []
        if view.state is NodeState.CUT:
            return ["cut off"]
        window = [words[2:].replace("∞", self._infinity) for words in view.window_words]
        cut = (child for child in self.moment.children(view) if child.state is NodeState.CUT)
        skipped = ", ".join(self.names.get(child.path, child.move) for child in cut)
        return [self.moment.value_span(view).text, *window, skipped or "none"]


def _board_words(position: Position) -> tuple[str, str]:
    """For the tree of a board: what the game is, and how to name a move."""
    rules = rules_words(position.rules).replace(" ·", ",")
    turn = position.turn
    return (
        f"The game is tic-tac-toe ({rules}). {turn} is to move and is max, and {turn.other} is "
        f"min. {_AIMS} A win for {turn} is worth +1, a draw 0, and a win for {turn.other} −1.",
        f'Name a move by its mark and its cell, as in "{turn} b1": '
        "the letter is the column from the left, and the number is the row from the top.",
    )


def worksheet_lines(sheet: Worksheet, ascii_only: bool = False) -> Lines:
    """The sheet as text."""
    viewing = Viewing(windows=False, names=sheet.names, ascii_only=ascii_only)
    lines = [[strong(sheet.title)]]
    for paragraph in sheet.instructions():
        lines += wrap([Span(viewing.spelled(paragraph))], _PROSE_WIDTH)
    lines += [[], *_drawing(sheet, viewing), []]
    rows = [sheet.columns, *sheet.rows()]
    first = max(10, *(len(row[0]) + 2 for row in rows))
    for name, *fields in rows:
        filled = (f"{viewing.spelled(field) or _BLANK * sheet.blank:<9} " for field in fields)
        lines.append([Span(name.ljust(first) + "".join(filled))])
    lines.append([])
    lines += [[Span(f"{text}: {answer or _BLANK}")] for text, answer in sheet.last_questions()]
    return lines


def _drawing(sheet: Worksheet, viewing: Viewing) -> Lines:
    """A diagram, or an outline where that is too wide or would not show the branches' numbers."""
    diagram = Diagram(sheet.moment, viewing, _PAGE_WIDTH, _PAGE_HEIGHT)
    needs_numbers = sheet.is_sorted and not sheet.moment.root.position
    if diagram.is_whole and sheet.names and not needs_numbers:
        return diagram.lines()
    return list(outline(sheet.moment, lambda _: True, sheet.names))
