"""What to do after a game: the few things that fit how it went."""

from itertools import pairwise
from typing import Literal, NamedTuple

from ttt_tui.engine.opponents import Level
from ttt_tui.game import CLASSIC, Position, Rules
from ttt_tui.play.ladder import CHALLENGES, LADDER, Challenge, challenge_met
from ttt_tui.play.match import Match, Seats, Side
from ttt_tui.play.review import Review
from ttt_tui.play.settings import Setup

MOST_OFFERS = 3
_STRONGER = dict(pairwise(Level))
_WIDE = Position(Rules(4, 3, 3))
"""The smallest board on which the first player can force a win."""
_ROOMY = Position(Rules(5, 5, 4))


class Offer(NamedTuple):
    words: str
    leads_to: Setup | Challenge | Literal["review", "ladder", "interrupted game"]


def offers_after(match: Match, review: Review) -> list[Offer]:
    """The most fitting comes first."""
    offers = _look_back(match, review)
    if match.practice:
        offers.append(Offer("Back to your game", "interrupted game"))
    elif match.challenge in CHALLENGES:
        offers += _on_the_ladder(match)
    else:
        offers += _another_opponent(match)
        offers.append(Offer("Climb the ladder", "ladder"))
        if match.position.rules == CLASSIC:
            offers.append(_larger_board(match.seats))
    return offers[:MOST_OFFERS]


def _look_back(match: Match, review: Review) -> list[Offer]:
    if (turn := review.decisive) is None:
        return []
    if turn.after == 0:
        return [Offer("See where a win was missed", "review")]
    you_won = match.position.winner is match.seats.lone_human
    return [] if you_won else [Offer("See where it was lost", "review")]


def _on_the_ladder(match: Match) -> list[Offer]:
    challenge = CHALLENGES[match.challenge]
    overview = Offer("See the ladder", "ladder")
    if not challenge_met(match):
        return [Offer("Try it again", challenge), overview]
    if challenge is LADDER[-1]:
        return [overview]
    return [Offer("Take the next challenge", LADDER[challenge.number]), overview]


def _another_opponent(match: Match) -> list[Offer]:
    """A stronger one after a win, and after Perfect one that can be beaten."""
    seats = match.seats
    winner = match.position.winner
    if seats.lone_human is None:
        return []
    if seats.level is Level.PERFECT and winner is not seats.lone_human:
        level = Level.EASY if winner else Level.MEDIUM
        words = f"Play {level.title()}, who can lose"
    elif seats.level in _STRONGER and winner is seats.lone_human:
        level = _STRONGER[seats.level]
        words = f"Move up to {level.title()}"
    else:
        return []
    return [Offer(words, Setup(match.game.start.cleared, seats._replace(level=level)))]


def _larger_board(seats: Seats) -> Offer:
    if seats.lone_human is None:
        return Offer("Try 5×5, four in a row", Setup(_ROOMY, seats))
    return Offer("Try 4×3, where you can win", Setup(_WIDE, seats._replace(side=Side.X)))
