"""`ttt-tui lessons`: the course."""

from argparse import Namespace

from ttt_tui.cli import terminal
from ttt_tui.cli.arguments import Parser
from ttt_tui.cli.status import OK
from ttt_tui.console.limits import confine_process
from ttt_tui.console.streams import Dialogue, Streams
from ttt_tui.course.in_progress import CourseProgress
from ttt_tui.course.lesson import LESSONS, Lesson, lesson_numbered
from ttt_tui.course.plain import PlainCourse, lesson_text
from ttt_tui.store.store import Store

_SECONDS_TO_READ = 2


def add_arguments(parser: Parser) -> None:
    parser.add_argument("lesson", nargs="?", metavar="N", help=f"a lesson, 1 to {len(LESSONS)}")
    parser.flag("--plain", "take the lessons line by line, as is done for dumb terminals")
    terminal.add_screen_arguments(parser)


def run(args: Namespace, streams: Streams) -> int:
    lesson = None if args.lesson is None else lesson_numbered(args.lesson)
    if args.guest:
        confine_process(streams.warn)
    if not args.plain and terminal.can_fill_the_screen():
        terminal.prepare_to_fill_the_screen()
        from ttt_tui.ui.screens.lessons import LessonsScreen

        with terminal.open_session(args, streams, "lessons") as session:
            session.screen = lambda: LessonsScreen(lesson)
            return terminal.fill_the_screen(args, session)
    if args.plain or terminal.at_a_terminal():
        _teach_plainly(lesson, args, streams)
    elif lesson:
        streams.say(lesson_text(lesson))
    else:
        streams.say("\n".join(f"{each.number}. {each.title}" for each in LESSONS))
    return OK


def _teach_plainly(lesson: Lesson | None, args: Namespace, streams: Streams) -> None:
    dialogue = Dialogue(streams.say, streams.ask, terminal.at_a_terminal())
    with terminal.open_store(dialogue.interactive and not args.guest, streams) as store:
        PlainCourse(CourseProgress(_steps_done(store), store.save_lesson), dialogue).run(lesson)


def _steps_done(store: Store) -> dict[str, int]:
    try:
        return store.lessons().result(_SECONDS_TO_READ)
    except TimeoutError:
        store.troubles.append("The saved data was busy, so earlier progress was not used.")
        return {}
