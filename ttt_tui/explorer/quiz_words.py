"""The words for a quiz on a search."""

from ttt_tui.explorer.moment import Question
from ttt_tui.text.spans import Line, Role, Span, Tint


def question_lines(question: Question, highlighted: int) -> list[Line]:
    """The question, and its choices. A click on a choice gives its place."""
    choices = [
        Span(f"[{choice}]", Role.ACCENT, Tint.MARKED, (place,))
        if place == highlighted
        else Span(f" {choice} ", Role.STRONG, Tint.TILE, (place,))
        for place, choice in enumerate(question.choices)
    ]
    return [[Span(question.text)], [span for choice in choices for span in (choice, Span(" "))]]


def verdict_line(question: Question, choice: str) -> Line:
    if choice == question.answer:
        return [Span("Right: ", Role.WIN), Span(f"{question.explanation}.")]
    wrong = Span(f"Wrong: the answer was {question.answer}, not {choice}. ", Role.LOSS)
    return [wrong, Span(f"{question.explanation[0].upper()}{question.explanation[1:]}.")]
