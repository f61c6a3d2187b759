"""A search as homework: the task, the tree with named nodes, and a table to fill in or its key."""

from collections.abc import Iterator
from itertools import count, islice, product
from string import ascii_uppercase

from ttt_tui.explorer.diagram import Diagram, Viewing
from ttt_tui.explorer.moment import Moment, NodeState, NodeView
from ttt_tui.explorer.outline import outline
from ttt_tui.explorer.solution import Order
from ttt_tui.explorer.trees import Path
from ttt_tui.game.errors import UnreadableError
from ttt_tui.text.layout import wrap
from ttt_tui.text.spans import Line, Role, Span
from ttt_tui.text.words import counted, rules_words

_MOST_NODES = 1500
_PAGE_WIDTH = 100
_PAGE_HEIGHT = 200
_PROSE_WIDTH = 80
_BLANK = "______"


class Worksheet:
    """What the text and the page both say. An answer is empty on a blank sheet."""

    def __init__(self, end: Moment, blank: bool, infinity: str = "inf") -> None:
        """Text spells infinity out, since not every terminal or printer has its sign."""
        self.end = end
        self._infinity = infinity
        self.blank = blank
        self.views = list(islice(end.descendants(end.root), _MOST_NODES + 1))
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
        method = self.end.trace.method
        if not method.cuts:
            return [f"{self._players()} {self._worth()}", task, self._naming()]
        cutting = (
            f"Start with α = −{self._infinity} and β = +{self._infinity}. "
            "Cut a node's other children as soon as "
            f"α {'>' if method.strict else '≥'} β. Give α and β as they stand when the node is "
            "left, and list what it cuts: named nodes, or else moves. Write ≤ or ≥ before a value "
            'that a cut has left as a bound, and "cut off" for a node that is never reached.'
        )
        return [f"{self._players()} {self._worth()}", f"{task} {cutting}", self._naming()]

    def rows(self) -> Iterator[list[str]]:
        """A row of the table for each node that has children."""
        for view in filter(self.end.has_children, self.views):
            fields = [f"{self.names[view.path]} ({view.side})", *self._answers(view)]
            yield (fields + [""] * len(self.columns))[: len(self.columns)]

    def last_questions(self) -> list[tuple[str, str]]:
        end = self.end
        best = [end.tree.move_words(end.tree.root, view.node) for view in end.best_line()[1:2]]
        return [
            ("Best move at the root", "" if self.blank else "".join(best) or "none"),
            ("Nodes visited, the root included", "" if self.blank else str(end.trace.nodes)),
        ]

    def _name_nodes(self) -> dict[Path, str]:
        """The tree's own names, and A, B, C and so on for the other nodes that have children.

        A board that two paths lead to has two names, since its bounds and cuts may differ.
        """
        tree = self.end.tree
        names = {view.path: name for view in self.views if (name := tree.name(view.node))}
        taken = set(names.values())
        letters = ("".join(name) for n in count(1) for name in product(ascii_uppercase, repeat=n))
        free = (name for name in letters if name not in taken)
        for view in self.views:
            if self.end.has_children(view) and view.path not in names:
                names[view.path] = next(free)
        return names

    def _players(self) -> str:
        aims = "Max takes the highest value, and min the lowest."
        if position := self.end.tree.position(self.end.tree.root):
            rules = rules_words(position.rules).replace(" ·", ",")
            return (
                f"The game is tic-tac-toe ({rules}). {position.turn} is to move and is max, "
                f"and {position.turn.other} is min. {aims}"
            )
        return f"{self.end.root.side.title()} chooses at the root, and the two take turns. {aims}"

    def _worth(self) -> str:
        tree = self.end.tree
        words = "Each leaf is worth its number."
        if position := tree.position(tree.root):
            words = (
                f"A win for {position.turn} is worth +1, a draw 0, "
                f"and a win for {position.turn.other} −1."
            )
        depth = self.end.trace.options.depth
        if depth < tree.height:
            words += f" What is unfinished {counted(int(depth), 'level')} down counts as 0."
        return words

    def _naming(self) -> str:
        tree = self.end.tree
        if position := tree.position(tree.root):
            return (
                f'Name a move by its mark and its cell, as in "{position.turn} b1": '
                "the letter is the column from the left, and the number is the row from the top."
            )
        numbering = "as the tree shows it" if self.is_sorted else "counted from the left"
        by_number = f'by the number of its branch, {numbering}, as in "branch 2"'
        if any(tree.name(view.node) for view in self.views[1:]):
            return f"Name a move by the node that it leads to, or else {by_number}."
        return f"Name a move {by_number}."

    def _answers(self, view: NodeView) -> list[str]:
        end = self.end
        if self.blank:
            return []
        if view.state is NodeState.CUT:
            return ["cut off"]
        window = [words[2:].replace("∞", self._infinity) for words in end.window_words(view)]
        cut = [child for child in end.children(view) if child.state is NodeState.CUT]
        skipped = (self.names.get(c.path) or end.tree.move_words(view.node, c.node) for c in cut)
        return [end.value_span(view).text, *window, ", ".join(skipped) or "none"]


def worksheet_lines(sheet: Worksheet, ascii_only: bool = False) -> list[Line]:
    """The sheet as text."""
    viewing = Viewing(names=sheet.names, blank=sheet.blank, ascii_only=ascii_only)
    lines = [[Span(sheet.title, Role.STRONG)]]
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


def _drawing(sheet: Worksheet, viewing: Viewing) -> list[Line]:
    """A diagram, or an outline where that is too wide or would not show the branches' numbers."""
    end = sheet.end
    diagram = Diagram(end, viewing, _PAGE_WIDTH, _PAGE_HEIGHT)
    needs_numbers = sheet.is_sorted and bool(end.tree.given_leaves())
    if diagram.is_whole and sheet.names and not needs_numbers:
        return diagram.lines()

    def label(moment: Moment, view: NodeView) -> Line:
        given = moment.tree.value_words(moment.tree.value(view.node))
        answer = ""
        if moment.has_children(view):
            name = "" if moment.tree.name(view.node) else f"{sheet.names[view.path]} "
            given = f"{name}({view.side})"
            answer = moment.value_span(view).text
        if view.state is NodeState.CUT:
            answer = "cut off"
        return [Span(f"  {given}  {'' if sheet.blank else answer}")]

    return list(outline(end, lambda _: True, label))
