"""What alpha-beta adds to minimax's moment: α and β, bounds, and cuts."""

from math import inf

from ttt_tui.explorer.depth_first import FIRST_WINDOW, DepthFirstMoment
from ttt_tui.explorer.moment import NodeState, NodeView, Question, QuestionKind, Statement

LOOK = "look"
SKIP = "skip"
_BOUND_WORDS = {
    QuestionKind.ALPHA: (0, "α", "max", "more", "rose"),
    QuestionKind.BETA: (1, "β", "min", "less", "fell"),
}


class AlphaBetaMoment(DepthFirstMoment):
    def bound(self, view: NodeView) -> str | None:
        """A value outside the window that its call was given may be only a bound."""
        if view.value is None:
            return None
        if self.is_unsettled(view):
            # A child's "3 or less" does not prove that max has 3 or more, and likewise for min.
            sign = super().bound(view)
            best = (child for child in self.children(view) if child.value == view.value)
            return sign if any(self.bound(child) in ("", sign) for child in best) else None
        alpha, beta = view.given_window
        on_the_edge = view.value in (alpha, beta)
        is_inside = alpha < view.value < beta or (on_the_edge and self.trace.method.strict)
        if is_inside or not self._has_a_cut(view):
            return ""
        if view.value <= alpha:
            return "" if view.value == -self.tree.highest else "≤"
        return "" if view.value == self.tree.highest else "≥"

    def narration(self) -> str:
        return self._why_skip(self.path[-2]) if self._cuts else super().narration()

    def statement(self) -> tuple[Statement, str]:
        if self._cuts:
            alpha, beta = map(self.tree.value_words, self.path[-2].window)
            return Statement.CUT, f"{alpha} {'>' if self.trace.method.strict else '>='} {beta}"
        return super().statement()

    def questions(self) -> list[Question]:
        if not (caller := self.caller):
            return []
        questions = [self._bound_question(caller, kind) for kind in _BOUND_WORDS]
        if self.untried(caller):
            questions.append(self._cut_question(caller))
        return questions + super().questions()

    def _bound_question(self, view: NodeView, kind: QuestionKind) -> Question:
        """About α, which is max's, or about β, which is min's."""
        index, letter, side, more, moved = _BOUND_WORDS[kind]
        bound = view.window[index]
        value = self.tree.value_words(bound)
        if abs(bound) == inf:
            reason = f"is sure of nothing yet, so {letter} is still {value}."
        elif bound == view.given_window[index]:
            reason = f"was already sure of {value} higher up, and that came down as {letter}."
        else:
            reason = f"has found {value} here, {more} than before, so {letter} {moved} to {value}."
        text = f"What is {letter} here, the best that {side} is sure of so far?"
        views = [*reversed(self.path), *self.children(view)]
        in_sight = [each.value for each in views if each.value is not None]
        choices = self.choices(bound, [FIRST_WINDOW[index], *in_sight])
        return Question(kind, view.path, text, choices, value, f"{side.title()} {reason}")

    def _cut_question(self, view: NodeView) -> Question:
        them = "it" if self.untried(view) == 1 else "them"
        text = f"Must {view.side} look at {self._rest_words(view)}, or can it skip {them}?"
        answer = SKIP if self.is_over(view) else LOOK
        reason = self._why_skip(view) if answer == SKIP else self._why_look(view)
        return Question(QuestionKind.CUT, view.path, text, (LOOK, SKIP), answer, reason)

    def _why_skip(self, view: NodeView) -> str:
        rival, elsewhere = self._rival(view)
        limit = "or more" if view.maximizing else "or less"
        verdict = "gains nothing by coming here" if view.value == elsewhere else "never comes here"
        return (
            f"{rival.title()} already has {self.tree.value_words(elsewhere)} elsewhere, and this "
            f"node is worth {view.value_words} {limit}. So {rival} {verdict}, "
            f"and {view.side} skips {self._rest_words(view)}."
        )

    def _why_look(self, view: NodeView) -> str:
        rival, elsewhere = self._rival(view)
        value = self.tree.value_words(elsewhere)
        if abs(elsewhere) == inf:
            reason = "has nothing elsewhere yet, so it may well come here"
        elif view.value == elsewhere:
            reason = f"has {value} elsewhere too, but under the strict rule a tie is not enough"
        else:
            here = view.value_words
            reason = f"has {value} elsewhere, and would rather have the {here} found here so far"
        return f"{rival.title()} {reason}. So the rest can still matter, and {view.side} must look."

    def _rival(self, view: NodeView) -> tuple[str, float]:
        """The player who does not choose at a node, and what that player is sure of elsewhere."""
        alpha, beta = view.given_window
        return ("min", beta) if view.maximizing else ("max", alpha)

    def _rest_words(self, view: NodeView) -> str:
        one, many = ("move", "moves") if view.position else ("branch", "branches")
        untried = self.untried(view)
        return f"its other {one}" if untried == 1 else f"its other {untried} {many}"

    @property
    def _cuts(self) -> bool:
        """Whether the value that has just come back makes its caller skip the rest."""
        return self.caller is not None and self.children(self.caller)[-1].state is NodeState.CUT

    def _has_a_cut(self, view: NodeView) -> bool:
        return view.state is NodeState.CUT or any(map(self._has_a_cut, self.children(view)))
