"""The course's own words, the same in both front ends."""

from collections.abc import Mapping

from ttt_tui.course.exercises.exercise import Feedback
from ttt_tui.course.in_progress import Course, LessonInProgress, Phase
from ttt_tui.course.lesson import LESSONS, Lesson
from ttt_tui.explorer.quiz import choice_span
from ttt_tui.text.spans import Line, Lines, Span, accent, bad, faint, good, paragraph, strong

DONE_SIGN = "✓"

_NARROWEST_BUTTON = 16
_MOST_SPACED_BUTTONS = 4


def lesson_row(lesson: Lesson, progress: Course) -> Line:
    """A lesson's line in the list, with a tick or with how far it has come."""
    done = progress.steps_done(lesson)
    is_done = progress.is_done(lesson)
    tick = good(f"{DONE_SIGN if is_done else ' '} ")
    row = [tick, strong(f"{lesson.number}. {lesson.title}")]
    if done and not is_done:
        row.append(accent(f"  {done} of {len(lesson.steps)}"))
    return row


def about_lines(lesson: Lesson, progress: Course, with_meanings: bool) -> Lines:
    """A lesson's length and its new words, with either their meanings or the lesson's summary."""
    done = progress.steps_done(lesson)
    length = f"{len(lesson.steps)} steps, about five minutes."
    if done and not progress.is_done(lesson):
        length = f"It goes on at step {done + 1} of {len(lesson.steps)}."
    terms = {term: meaning for step in lesson.steps for term, meaning in step.terms.items()}
    if with_meanings:
        return [[accent(length)], [], *term_lines(terms)]
    return [
        [Span(lesson.summary)],
        [],
        [accent(length)],
        [faint(f"New words: {', '.join(terms)}")],
    ]


def heading(lesson: Lesson) -> str:
    return f"{lesson.number}/{len(LESSONS)} · {lesson.title}"


def step_dots(taking: LessonInProgress) -> str:
    """A full dot for each step up to the present one, and an empty dot for each that is left."""
    full = "●" * (taking.index + 1)
    return " ".join(full.ljust(len(taking.lesson.steps), "○"))


def said_lines(taking: LessonInProgress) -> Lines:
    """The step's own words, or its hint in their place, or the paragraphs that end the lesson."""
    if taking.shows_the_hint:
        again = faint(" (i shows the step's words again.)")
        return [[accent(f"Hint: {taking.form.hint}"), again]]
    if taking.phase is not Phase.ENDED:
        return paragraph(taking.form.say)
    spaced = [line for text in taking.lesson.ending for line in ([], [Span(text)])]
    return spaced[1:]


def turn_title(taking: LessonInProgress) -> str:
    match taking.phase:
        case Phase.WATCHING:
            return f"Watch: {taking.frame + 1} of {len(taking.exercise.frames)}"
        case Phase.ENDED:
            return f"{DONE_SIGN} Lesson {taking.lesson.number} is done"
    return "Once more" if taking.wrong_answers else "Your turn"


def turn_lines(taking: LessonInProgress, in_a_column: bool) -> Lines:
    """What there is to read, and then the buttons, in a row or in a column."""
    is_asking = taking.phase is Phase.ASKING
    lines = [[strong(taking.exercise.question)]] if is_asking else _report_lines(taking)
    if is_asking and taking.exercise.is_on_the_board:
        return [*lines, [], [faint("Use the arrow keys and Enter, or click a cell.")]]
    labels = taking.exercise.choices if is_asking else [_onward_words(taking)]
    highlighted = taking.highlighted if is_asking else 0
    if in_a_column:
        width = max(_NARROWEST_BUTTON, *map(len, labels))
        labels = [label.center(width) for label in labels]
    buttons = [
        choice_span(label, place, place == highlighted) for place, label in enumerate(labels)
    ]
    if not in_a_column:
        return [*lines, [span for button in buttons for span in (button, Span(" "))]]
    gap: Lines = [[]] if len(buttons) <= _MOST_SPACED_BUTTONS else []
    for button in buttons:
        lines += [*gap, [button]]
    return lines


def _report_lines(taking: LessonInProgress) -> Lines:
    if taking.phase is Phase.ENDED:
        following = taking.following_lesson
        return paragraph(f"Next: {following.title}" if following else "That was the last one.")
    if taking.feedback:
        return [feedback_line(taking.feedback)]
    return paragraph(taking.exercise.frames[taking.frame].moment.narration())


def _onward_words(taking: LessonInProgress) -> str:
    if taking.is_at_the_end_of_the_course:
        return "Back to the list"
    return "Try another" if taking.feedback and not taking.feedback.is_right else "Go on"


def feedback_line(feedback: Feedback) -> Line:
    verdict = good("Right. ") if feedback.is_right else bad("No. ")
    return [verdict, Span(feedback.explanation)]


def term_lines(terms: Mapping[str, str]) -> Lines:
    return [[strong(f"{term}: "), Span(meaning)] for term, meaning in terms.items()]
