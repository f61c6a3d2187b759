"""The words for the ladder's challenges."""

from ttt_tui.play.ladder import CHALLENGES, challenge_met
from ttt_tui.play.match import Match
from ttt_tui.text.spans import Line, Role, Span

_WORDS = {
    "easy": (
        "Beat Easy",
        "A threat is a line that needs one more mark. Easy takes a win when it sees one, but never "
        "blocks on purpose. Make threats, and block its own.",
    ),
    "hard": (
        "Beat Hard",
        "Hard blocks a threat, and sees a fork coming. It can't see a threat that forces it "
        "away and a fork after that. Start in a corner, and look for that pair of moves.",
    ),
    "centre": (
        "Hold the centre opening",
        "Perfect has taken the centre, which lies on four lines. A corner lies on three, and an "
        "edge on only two. Draw the game as O.",
    ),
    "corner": (
        "Hold the corner opening",
        "After a corner, just one reply draws. Later X may have two forks ready, and you can't "
        "take both cells. Then make a threat whose block does not give X a fork.",
    ),
    "edge": (
        "Hold the edge opening",
        "An edge looks weak, but half of the replies lose. Stay on a line that X's mark lies on. "
        "Before each move, ask where X could make two threats.",
    ),
    "misere": (
        "Draw at misère",
        "Here three in a row loses, and you have one move more to make. Begin in the centre. Then "
        "answer each move with the cell opposite, so that O would complete any line first.",
    ),
    "wide": (
        "Beat Perfect on 4×3",
        "One more column is enough for the first player to win. Two marks in a row, with both ends "
        "free, are a fork. Force replies until you can make one.",
    ),
    "hold-5x5": (
        "Hold 5×5 as O",
        "With four in a row, three marks with both ends free can't be stopped, so block a pair "
        "before it grows. Only a cell diagonally next to the centre holds at the start.",
    ),
    "slip": (
        "Win 5×5 after a slip",
        "O has answered the centre on the rim, and that loses. Make pairs that O must block, and "
        "place each mark on a second line too. Win where two of those lines cross.",
    ),
    "grand": (
        "Beat Perfect on 6×5",
        "The first player wins here, but one slow move gives it away. Start in the middle, and "
        "keep making O answer you. Prefer cells that lie on several of your open lines.",
    ),
}


def challenge_title(key: str) -> str:
    return _WORDS[key][0]


def challenge_lines(key: str) -> list[Line]:
    title, idea = _WORDS.get(key, ("", ""))
    rule = "It counts only without scores, hints or undo."
    return [[Span(title, Role.STRONG)], [Span(idea)], [Span(rule, Role.FAINT)]]


def challenge_ending(match: Match) -> list[Line]:
    if match.challenge not in CHALLENGES:
        return []
    if challenge_met(match):
        return [[Span("Challenge met. ", Role.WIN), Span("p leads to the next.")]]
    if match.assisted:
        return [[Span("With help it does not count. m tries again.")]]
    return [[Span("Challenge not met. ", Role.LOSS), Span("v shows where; m tries again.")]]


def ladder_suggestion() -> list[Line]:
    return [[Span("Perfect can be beaten on larger boards: press p for the ladder.", Role.ACCENT)]]


def ladder_row(key: str, is_met: bool) -> Line:
    number = list(CHALLENGES).index(key) + 1
    tick = Span("✓ " if is_met else "  ", Role.WIN)
    return [tick, Span(f"{number:>2}. ", Role.FAINT), Span(challenge_title(key))]
