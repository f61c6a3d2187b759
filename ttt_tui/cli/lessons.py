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
    terminal.add_screen_arguments(parser)


def run(args: Namespace, streams: Streams) -> int:
    lesson = None if args.lesson is None else lesson_numbered(args.lesson)
    if not (args.plain or at_a_terminal() or terminal.is_in_a_browser()):
        titles = "\n".join(f"{each.number}. {each.title}" for each in LESSONS)
        streams.say(lesson_text(lesson) if lesson else titles)
        return OK
    with terminal.open_workspace(args, streams, "lessons") as workspace:
        if not terminal.fills_the_screen(args):
            PlainCourse(workspace.course, streams.dialogue).run(lesson)
            return OK
        if lesson:
            workspace.course.begin(lesson)
        return terminal.fill_the_screen(args, workspace)
