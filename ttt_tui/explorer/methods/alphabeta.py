"""Alpha-beta: minimax that skips the moves which can't change the value at the root.

Max is already sure of `alpha` by some other way, and min of `beta`. Once they meet, one of the two
will not let the game come here, and so the remaining moves need no look.
"""

from array import array
from math import inf

from ttt_tui.explorer.depth_first import DepthFirstMoment, DepthFirstTrace
from ttt_tui.explorer.moment import NodeView, Question, State
from ttt_tui.explorer.trace import Rulebook, Search
from ttt_tui.explorer.trees import Node, Tree


def alphabeta(
    game: Rulebook,
    node: Node,
    depth: float,
    alpha: float,
    beta: float,
    maximizing: bool,
    strict: bool,
    trace: "AlphaBetaTrace",
) -> float:
    trace.enter()
    trace.window(alpha, beta)
    children = game.children(node)
    if depth == 0 or not children:
        value = game.value(node)
    else:
        value = -inf if maximizing else inf
        for child in children:
            found = alphabeta(game, child, depth - 1, alpha, beta, not maximizing, strict, trace)
            if maximizing:
                value = max(value, found)
                alpha = max(alpha, value)
            else:
                value = min(value, found)
                beta = min(beta, value)
            trace.window(alpha, beta)
            if alpha > beta:
                break
            if alpha == beta and not strict:
                break
    trace.leave(value)
    return value


class AlphaBetaTrace(DepthFirstTrace):
    TITLE, FUNCTION, CUTS = "Alpha-beta", alphabeta, True

    def __init__(self, tree: Tree, search: Search) -> None:
        super().__init__(tree, search)
        self.windows = array("d")
        """The two bounds after each step. After a node is left, they are its parent's."""

    def run(self, game: Rulebook) -> float:
        tree, (_, depth, strict, _) = self.tree, self.search
        return alphabeta(game, tree.root, depth, -inf, inf, tree.root_maximizes, strict, self)

    def window(self, alpha: float, beta: float) -> None:
        self.windows.extend((alpha, beta))

    def moment(self, step: int) -> "AlphaBetaMoment":
        return AlphaBetaMoment(self, step)


class AlphaBetaMoment(DepthFirstMoment):
    trace: AlphaBetaTrace

    def window(self, view: NodeView) -> tuple[float, float] | None:
        if view.visit is None:
            return None
        finished = [visit for visit in self.visits_below(view.visit) if self.has_left(visit)]
        trace = self.trace
        return self._window_after(
            trace.left[finished[-1]] if finished else trace.entered[view.visit]
        )

    def bound(self, view: NodeView) -> str:
        if view.state is not State.DONE or view.visit is None or view.value is None:
            return super().bound(view)
        alpha, beta = self._window_after(self.trace.entered[view.visit])
        strict, value = self.trace.search.strict, view.value
        if (alpha <= value <= beta if strict else alpha < value < beta) or not self._has_a_cut(
            view
        ):
            return ""
        sign, extreme = ("≤", -self.tree.highest) if value <= alpha else ("≥", self.tree.highest)
        return "" if value == extreme else sign

    def effect(self, parent: NodeView) -> str:
        if not (skipped := self._skipped()):
            return super().effect(parent)
        alpha, beta = self._window_words()
        branches = f"{skipped} {self.tree.branch_noun[skipped > 1]}"
        return f"now α = {alpha} has reached β = {beta}, so {parent.side} skips {branches}"

    def running_line(self) -> tuple[str, str]:
        if self._skipped():
            alpha, beta = self._window_words()
            sign = "==" if alpha == beta else ">"
            return f"if alpha {sign} beta", f"{alpha} {sign} {beta}"
        return super().running_line()

    def questions(self) -> list[Question]:
        questions = super().questions()
        if not self.leaving or len(self.path) < 2:
            return questions
        parent, nouns = self.path[-2], self.tree.branch_noun[1]
        if self.children(parent)[-1].visit is not None:
            return questions
        alpha, beta = self._window_words()
        holds = "holds" if self._skipped() else "does not hold"
        reason = f"here α = {alpha} and β = {beta}, so α {self._comparison} β {holds}"
        answer = "cut" if self._skipped() else "go on"
        text = f"Can {parent.side} cut its other {nouns} here?"
        return [*questions, Question(parent.path, text, ("go on", "cut"), answer, reason)]

    @property
    def _comparison(self) -> str:
        return ">" if self.trace.search.strict else "≥"

    def _skipped(self) -> int:
        """How many siblings the value that has just come up makes needless."""
        if not self.leaving or len(self.path) < 2:
            return 0
        return sum(view.state is State.CUT for view in self.children(self.path[-2]))

    def _has_a_cut(self, view: NodeView) -> bool:
        return view.state is State.CUT or any(map(self._has_a_cut, self.children(view)))

    def _window_after(self, step: int) -> tuple[float, float]:
        return self.trace.windows[2 * step], self.trace.windows[2 * step + 1]

    def _window_words(self) -> list[str]:
        return [self.tree.value_words(bound) for bound in self._window_after(self.step)]


TRACE = AlphaBetaTrace
