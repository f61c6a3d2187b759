"""`ttt-tui lessons`: the course."""

from argparse import Namespace

from ttt_tui.cli import terminal
from ttt_tui.cli.arguments import Parser
from ttt_tui.cli.status import OK
from ttt_tui.console.streams import Streams, at_a_terminal
from ttt_tui.course.lesson import LESSONS, lesson_numbered
from ttt_tui.course.plain import PlainCourse, lesson_text


def add_arguments(parser: Parser) -> None:
    parser.add_argument("lesson", nargs="?", metavar="N", help=f"a lesson, 1 to {len(LESSONS)}")
    parser.flag("--plain", "take the lessons line by line, as is done for dumb terminals")
    terminal.add_screen_arguments(parser)


def run(args: Namespace, streams: Streams) -> int:
    lesson = None if args.lesson is None else lesson_numbered(args.lesson)
    if not (args.plain or at_a_terminal() or terminal.is_in_a_browser()):
        titles = "\n".join(f"{each.number}. {each.title}" for each in LESSONS)
        streams.say(lesson_text(lesson) if lesson else titles)
        return OK
    with terminal.open_workspace(args, streams) as workspace:
        workspace.show("lessons")
        if args.plain or not terminal.can_fill_the_screen():
            PlainCourse(workspace.course, streams.dialogue).run(lesson)
            return OK
        if lesson:
            workspace.course.begin(lesson)
        terminal.prepare_to_fill_the_screen()
        return terminal.fill_the_screen(args, workspace)
