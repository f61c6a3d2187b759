"""The explorer's panels: the tree, the program that searches it, and what the step says."""

from functools import partial

from textual.app import ComposeResult
from textual.containers import Container

from ttt_tui.console.charset import Charset
from ttt_tui.explorer.code import code_lines, stack_lines
from ttt_tui.explorer.counts import count_bars
from ttt_tui.explorer.diagram import Viewing, diagram_lines
from ttt_tui.explorer.model import Explorer
from ttt_tui.explorer.table import TableMoment
from ttt_tui.text.layout import wrap
from ttt_tui.text.spans import Lines
from ttt_tui.ui.drawing.legend import legend_lines
from ttt_tui.ui.learn.tree_signs import tree_signs
from ttt_tui.ui.themes import charset_of
from ttt_tui.ui.widgets.panel import set_title
from ttt_tui.ui.widgets.text import FittedText


class SearchView(Container):
    viewing = Viewing()

    def compose(self) -> ComposeResult:
        self.diagram = FittedText(id="tree", title="Tree")
        self._code = FittedText(id="code", title="Code")
        self._calls = FittedText(id="calls", title="Calls")
        self._signs = FittedText(id="signs", title="Signs")
        self._words = FittedText(id="words", title="Step")
        yield self.diagram
        yield Container(self._code, self._calls, self._signs, id="program")
        yield self._words

    def show(self, explorer: Explorer) -> None:
        viewing = explorer.viewing._replace(ascii_only=charset_of(self) is Charset.ASCII)
        self.viewing = viewing
        title, lines = explorer.words()
        set_title(self._words, title)
        self._words.draw = partial(_wrapped, lines, viewing)
        set_title(self.diagram, explorer.title())
        if explorer.counts is not None:
            self.diagram.draw = partial(count_bars, explorer.counts, explorer.options)
        elif moment := explorer.moment:
            self.diagram.draw = partial(diagram_lines, moment, viewing)
            self._code.draw = partial(code_lines, moment, viewing)
            self._calls.draw = partial(stack_lines, moment, viewing)
            set_title(self._calls, "Layers" if isinstance(moment, TableMoment) else "Calls")
            self._signs.draw = lambda *_: legend_lines(tree_signs(moment.trace, viewing))[1:]
        else:
            for panel in (self.diagram, self._code, self._calls):
                panel.draw = lambda *_: []


def _wrapped(lines: Lines, viewing: Viewing, width: int, height: int) -> Lines:
    spelled = ([span._replace(text=viewing.spelled(span.text)) for span in line] for line in lines)
    return [row for line in spelled for row in wrap(line, width)][:height]
