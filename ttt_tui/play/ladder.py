"""The ladder: challenges in order, from beating Easy to beating Perfect on a large board."""

from typing import NamedTuple

from ttt_tui.engine.opponents import Level
from ttt_tui.game import CLASSIC, Game, Position, Rules, parse_cell
from ttt_tui.play.match import Match, Seats
from ttt_tui.text.spans import Line, Lines, Span, bad, faint, good, strong


class Challenge(NamedTuple):
    """You play the side that is to move after the opening."""

    key: str
    """The store keeps it, so it must never change."""
    title: str
    idea: str
    score: int
    """The least score that meets it: 1 to win, or 0 to hold a draw."""
    rules: Rules = CLASSIC
    level: Level = Level.PERFECT
    opening: str = ""

    @property
    def number(self) -> int:
        return LADDER.index(self) + 1

    @property
    def start(self) -> Position:
        moves = tuple(parse_cell(name, self.rules) for name in self.opening.split())
        return Game(Position(self.rules), moves).position


LADDER = (
    Challenge(
        "easy",
        "Beat Easy",
        "A threat is a line that needs one more mark. Easy takes a win when it sees one, but "
        "never blocks on purpose. Make threats, and block its own.",
        score=1,
        level=Level.EASY,
    ),
    Challenge(
        "hard",
        "Beat Hard",
        "Hard blocks a threat, and sees a fork coming. It can't see a threat that forces it "
        "away and a fork after that. Start in a corner, and look for that pair of moves.",
        score=1,
        level=Level.HARD,
    ),
    Challenge(
        "centre",
        "Hold the centre opening",
        "Perfect has taken the centre, which lies on four lines. A corner lies on three, and an "
        "edge on only two. Draw the game as O.",
        score=0,
        opening="b2",
    ),
    Challenge(
        "corner",
        "Hold the corner opening",
        "After a corner, just one reply draws. Later X may have two forks ready, and you can't "
        "take both cells. Then make a threat whose block does not give X a fork.",
        score=0,
        opening="a1",
    ),
    Challenge(
        "edge",
        "Hold the edge opening",
        "An edge looks weak, but half of the replies lose. Stay on a line that X's mark lies "
        "on. Before each move, ask where X could make two threats.",
        score=0,
        opening="b1",
    ),
    Challenge(
        "misere",
        "Draw at misère",
        "Here three in a row loses, and you have one move more to make. Begin in the centre. "
        "Then answer each move with the cell opposite, so that O would complete any line first.",
        score=0,
        rules=Rules(misere=True),
    ),
    Challenge(
        "wide",
        "Beat Perfect on 4×3",
        "One more column is enough for the first player to win. Two marks in a row, with both "
        "ends free, are a fork. Force replies until you can make one.",
        score=1,
        rules=Rules(4, 3, 3),
    ),
    Challenge(
        "hold-5x5",
        "Hold 5×5 as O",
        "With four in a row, three marks with both ends free can't be stopped, so block a pair "
        "before it grows. Only a cell diagonally next to the centre holds at the start.",
        score=0,
        rules=Rules(5, 5, 4),
        opening="c3",
    ),
    Challenge(
        "slip",
        "Win 5×5 after a slip",
        "O has answered the centre on the rim, and that loses. Make pairs that O must block, "
        "and place each mark on a second line too. Win where two of those lines cross.",
        score=1,
        rules=Rules(5, 5, 4),
        opening="c3 b1",
    ),
    Challenge(
        "grand",
        "Beat Perfect on 6×5",
        "The first player wins here, but one slow move gives it away. Start in the middle, and "
        "keep making O answer you. Prefer cells that lie on several of your open lines.",
        score=1,
        rules=Rules(6, 5, 4),
    ),
)
CHALLENGES = {challenge.key: challenge for challenge in LADDER}


def begin_challenge(match: Match, challenge: Challenge) -> Match:
    """The game that follows `match`, as a try at a challenge."""
    start = challenge.start
    return match.next_game(start, Seats.against(challenge.level, start.turn), challenge.key)


def can_still_count(match: Match) -> bool:
    """Whether a game is an unfinished challenge that has had no help."""
    return match.challenge in CHALLENGES and not match.assisted and not match.over


def challenge_met(match: Match) -> bool:
    """A challenge counts only without scores, hints or undo."""
    challenge = CHALLENGES.get(match.challenge)
    if challenge is None or match.assisted or not match.over:
        return False
    winner = match.position.winner
    return winner is match.seats.lone_human or (winner is None and challenge.score == 0)


def challenge_lines(challenge: Challenge) -> Lines:
    return [
        [strong(challenge.title)],
        [Span(challenge.idea)],
        [faint("It counts only without scores, hints or undo.")],
    ]


def challenge_ending(match: Match) -> Line:
    if challenge_met(match):
        return [good("Challenge met.")]
    if match.assisted:
        return [Span("With help it does not count.")]
    return [bad("Challenge not met.")]


def ladder_row(challenge: Challenge, is_met: bool) -> Line:
    tick = good("✓ " if is_met else "  ")
    return [tick, faint(f"{challenge.number:>2}. "), Span(challenge.title)]
