"""The words for a room."""

import shlex

from ttt_tui.game import Player
from ttt_tui.play.status import DRAW_OFFER, ending_status, key_lines, outcome
from ttt_tui.rooms.names import USUAL_PORT
from ttt_tui.rooms.view import MINUTES_KEPT, RoomView
from ttt_tui.text.spans import Line, Lines, Span, accent, paragraph, strong

WATCHER_LINES = [[Span("Scores are hidden.")], [], *key_lines({"s": "Show the scores"})]
"""What stands in place of the scores while a watcher has hidden them."""


def room_names(view: RoomView) -> dict[Player, str]:
    return {p: "You" if p is view.you else view.names.get(p, "nobody yet") for p in Player}


def room_outcome(view: RoomView) -> Span:
    return outcome(view.resigned.other if view.resigned else view.game.position.winner, view.you)


def room_status(view: RoomView) -> Line:
    position = view.game.position
    names = room_names(view)
    if view.has_a_free_seat:
        return [strong("Waiting for your friend.")]
    if view.resigned:
        now = [room_outcome(view), Span(f". {names[view.resigned]} resigned.")]
    elif view.finished:
        now = ending_status(position, view.you)
    else:
        turn = "Your move." if position.turn is view.you else f"{names[position.turn]} to move."
        now = [strong(turn)]
    return [*now, accent(f" {_news(view)}")]


def room_note(view: RoomView) -> Span:
    watchers = f", {view.watchers} watching" if view.watchers else ""
    return accent(f"Room {view.name}{watchers}")


def invitation_lines(view: RoomView) -> Lines:
    advice = Span("Pass this on. A friend who is connected already presses w, and types ")
    return [[accent(view.invitation)], [advice, strong(view.name), Span(".")]]


def seat_lines(view: RoomView) -> Lines:
    """What a player sees in place of the scores."""
    return [
        [Span("If you are cut off, run the invitation again. Your private ticket:")],
        [strong(f"room {view.name} {view.ticket}")],
        [],
        [Span("Scores come when the game ends.")],
    ]


def question_lines(view: RoomView) -> Lines:
    """What a player is asked about a newcomer, if anything."""
    if not view.question or not view.you:
        return []
    asked = f" has come in. Is it your opponent, who plays {view.you.other}?"
    return [[Span("Someone called "), strong(view.question.newcomer), Span(asked)]]


def unconfirmed_lines(view: RoomView) -> Lines:
    """For a newcomer who may be one of the players."""
    return [
        [Span("A player will be asked whether a seat is yours. Until then you see no scores.")],
        [],
        [Span("You need not wait if you connect with your ticket:")],
        [strong(f"room {view.name} TICKET")],
    ]


def resignation_lines(view: RoomView) -> Lines:
    return paragraph(f"{room_names(view)[view.resigned]} resigned.") if view.resigned else []


def hosting_commands(host: str) -> tuple[str, str]:
    """The command that starts a server, and the one that takes each friend to a room on it."""
    return "ttt-tui serve --host 0.0.0.0", f"ssh -t -p {USUAL_PORT} {shlex.quote(host)} room duel"


def hosting_lines(host: str) -> Lines:
    serve, join = hosting_commands(host)
    return [
        [strong("On two computers")],
        [Span("One of you hosts, on Linux, macOS or WSL:")],
        [accent(serve)],
        [],
        [Span("Then each of you runs this in a terminal:")],
        [accent(join)],
    ]


def _news(view: RoomView) -> str:
    """The one thing that most needs telling."""
    names = room_names(view)
    if view.question:
        return "Someone has come in: Tab goes to your answer."
    if view.away:
        return f"{names[min(view.away)]} has left; the seat is kept {MINUTES_KEPT} minutes."
    if asker := view.wanting_a_takeback:
        advice = ": u accepts" if view.you is asker.other else ""
        return f"{names[asker]} asked for a takeback{advice}."
    if view.asker:
        return f"{names[view.asker]} asked for a rematch."
    if view.review:
        return "The review has begun: press v."
    is_dead = view.is_playing and view.game.position.dead
    return f"Nobody can win any more. {DRAW_OFFER}" if is_dead else ""
