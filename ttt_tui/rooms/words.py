"""The words for a room."""

from ttt_tui.game.position import Player
from ttt_tui.play.status import DRAW_OFFER, ending_status, outcome
from ttt_tui.rooms.view import MINUTES_KEPT, RoomView
from ttt_tui.text.spans import Line, Role, Span
from ttt_tui.text.words import counted


def room_names(view: RoomView) -> dict[Player, str]:
    return {p: "You" if p is view.you else view.names.get(p, "nobody yet") for p in Player}


def room_outcome(view: RoomView) -> Span:
    return outcome(view.resigned.other if view.resigned else view.game.position.winner, view.you)


def room_status(view: RoomView) -> Line:
    position, names = view.game.position, room_names(view)
    if view.has_a_free_seat:
        return [Span("Waiting for your friend.", Role.STRONG), Span(" y copies the invitation.")]
    if view.resigned:
        now = [room_outcome(view), Span(f". {names[view.resigned]} resigned.")]
    elif view.finished:
        now = ending_status(position, view.you)
    else:
        turn = "Your move." if position.turn is view.you else f"{names[position.turn]} to move."
        now = [Span(turn, Role.STRONG)]
    return [*now, Span(f" {_news(view)}", Role.ACCENT)]


def rejoin_words(view: RoomView) -> str:
    return f"Your seat is kept for {MINUTES_KEPT} minutes: {view.invitation} {view.ticket}"


def room_lines(view: RoomView) -> list[Line]:
    """What a player sees in place of the scores: the invitation first, and then the ticket."""
    lines: list[Line] = []
    if view.has_a_free_seat:
        lines += [[Span("Pass this on:", Role.STRONG)], [Span(view.invitation, Role.ACCENT)], []]
    elif view.is_playing:
        lines += [[Span("Scores come when the game ends.")], []]
    if view.you:
        lines += [
            [Span("If you are cut off, this gets your seat back. Keep it private:", Role.FAINT)],
            [Span(f"room {view.name} {view.ticket}")],
        ]
    if view.watchers:
        lines += [[], [Span(f"{counted(view.watchers, 'visitor')} watching.")]]
    return lines


def _news(view: RoomView) -> str:
    """The one thing that most needs telling."""
    names = room_names(view)
    if away := sorted(view.away):
        return f"{names[away[0]]} has left; the seat is kept {MINUTES_KEPT} minutes."
    if asker := view.wanting_a_takeback:
        if asker is view.you:
            return "You have asked to take your move back."
        return f"{names[asker]} asks for a takeback{': u accepts' if view.you else ''}."
    for asker in view.wanting_a_rematch:
        return (
            "You asked for a rematch." if asker is view.you else f"{names[asker]} wants a rematch."
        )
    if view.review:
        return "The review has begun: press v."
    is_dead = view.is_playing and view.game.position.dead
    return f"Nobody can win any more. {DRAW_OFFER}" if is_dead else ""
