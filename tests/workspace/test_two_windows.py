"""Random actions in two windows that share a file, with restarts and a change of date."""

import random
from collections import Counter
from contextlib import suppress
from datetime import timedelta
from types import SimpleNamespace

import pytest

from tests.puzzles.test_solving import miss, solve, solve_when_told
from tests.store.saving import read
from tests.workspace.windows import TWO_PEOPLE
from ttt_tui.course.lesson import LESSONS
from ttt_tui.engine.opponents import Level
from ttt_tui.play.ladder import CHALLENGES
from ttt_tui.play.match import Seats, Side
from ttt_tui.play.settings import Setup
from ttt_tui.puzzles.maker import NoPuzzleError
from ttt_tui.puzzles.solving import BY_LEVEL, DAILY, OWN_MISTAKES, Source
from ttt_tui.puzzles.themes import FORK

SOURCES = (BY_LEVEL, DAILY, OWN_MISTAKES, Source.of(FORK))
SETUPS = (TWO_PEOPLE, TWO_PEOPLE, Setup(seats=Seats(Side.O, Level.EASY)))


class Run:
    """Two windows, and a record of its own of all that happened in them."""

    def __init__(self, window, seed, today):
        self.dice = random.Random(seed)
        self.day = today
        self.open = window
        self.windows = [window(seed=seed), window(seed=seed + 1)]
        self.finished = {}
        self.attempts = 0

    def move(self, user):
        for _ in range(self.dice.randint(1, 9)):
            if user.go("play").game.call:
                user.must(user.game.play_on)
            elif not user.match.over:
                user.ask(user.game.play, self.dice.choice(user.match.position.moves))

    def change_the_game(self, user):
        game = user.game
        request = self.dice.choice(
            [game.undo, game.redo, game.ask_for_a_hint, game.switch_scores, game.switch_coach]
        )
        user.go("play").ask(request)

    def another_game(self, user):
        if user.match.over:
            user.go("play").must(user.game.rematch)
        elif self.dice.random() < 0.3:
            user.must(user.take_on, CHALLENGES["centre"])
        else:
            user.must(user.new_game, self.dice.choice(SETUPS))

    def practise(self, user):
        if user.match.practice:
            user.ask(user.leave_practice)
        elif user.match.game.moves:
            user.practise_the_first_move()

    def take_up_a_saved_game(self, user):
        if listed := user.listed():
            user.must(user.saved_games.mark, self.dice.randrange(len(listed)))
            if self.dice.random() < 0.5 and not user.saved_games.refusal("resume"):
                user.ask(user.resume, user.saved_games.marked)
            elif user.ask(user.open_tab, "analyze"):
                user.must(user.analysis.step, -1).ask(user.analysis.vary, self.dice.randrange(9))

    def try_a_puzzle(self, user):
        with suppress(NoPuzzleError):
            solving = user.begin(self.dice.choice(SOURCES))
            way = self.dice.choice([solve, solve, miss, solve_when_told])
            if solving.counts:
                self.attempts += 2 if way is solve_when_told and solving.is_todays_puzzle else 1
                way(solving)

    def take_a_lesson(self, user):
        user.store.save_lesson(self.dice.choice(LESSONS).key, self.dice.randint(1, 4))

    def restart(self, user):
        user.close()
        self.windows[self.windows.index(user)] = self.open(seed=self.dice.randrange(99)).catch_up()

    def sleep(self, _):
        self.day += timedelta(days=1)

    def step(self):
        actions = [*[self.move] * 5, *[self.another_game] * 3, *[self.try_a_puzzle] * 2]
        actions += [self.change_the_game, self.practise, self.take_up_a_saved_game]
        actions += [self.take_a_lesson, self.restart, self.restart, self.sleep]
        self.dice.choice(actions)(self.dice.choice(self.windows))
        for match in (user.catch_up().match for user in self.windows):
            self.finished.pop(match.id, None)  # An undo may have opened it again.
            if match.over:
                self.finished[match.id] = match

    def tally_of(self, series):
        games = [each for each in self.finished.values() if not each.practice]
        return Counter(each.position.winner for each in games if each.series == series)


def shown(user):
    user.puzzles.leave_the_puzzle()
    rows = [user.row(source) for source in SOURCES]
    lessons = list(map(user.go("lessons").course.steps_done, LESSONS))
    return rows, lessons, user.store.challenges.value, user.listed(), user.store.record.value


@pytest.mark.parametrize(
    "seed", [*range(4), *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(4, 24))]
)
def test_nothing_is_lost_and_each_shows_what_a_fresh_start_shows(window, monkeypatch, today, seed):
    monkeypatch.setattr("ttt_tui.workspace.resumption.SECONDS_AT_THE_START", 0)
    run = Run(window, seed, today)
    monkeypatch.setattr("ttt_tui.puzzles.daily.date", SimpleNamespace(today=lambda: run.day))
    for step in range(1, 81):
        run.step()
        for user in run.windows:
            if not user.match.practice:
                assert user.go("play").match.tally == run.tally_of(user.match.series)
        if step % 20 == 0:
            fresh = window(resume=False).catch_up()
            assert [shown(user) for user in run.windows] == [shown(fresh)] * 2
            saved = {saved.match.id: saved.match.game for saved in fresh.listed()}
            assert {id: match.game for id, match in run.finished.items()}.items() <= saved.items()
            assert len(read(fresh.store.results).results) == run.attempts
            fresh.close()
    assert run.finished
    assert run.attempts
