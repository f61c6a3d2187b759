"""The curve of wrong moves against the budget."""

from math import log10

from textual.reactive import var
from textual_plotext import PlotextPlot

from ttt_tui.approximations.measure import TrainingPlan


class Curve(PlotextPlot):
    points: var[tuple[TrainingPlan, dict[int, int]] | None] = var(None)
    """A run, and its wrong moves at each checkpoint so far."""

    def watch_points(self) -> None:
        if self.points is None:
            return
        run, wrong = self.points
        budgets, plot, top = run.budgets, self.plt, max([10, *wrong.values()])
        scale = float if budgets[-1] < 10 else log10
        ticks = [b for b in budgets if budgets[-1] < 10 or log10(b) % 1 == 0] or budgets
        self.theme = "clear"
        plot.clear_figure()
        plot.xlim(scale(budgets[0]), scale(budgets[-1]) + 0.01)
        plot.ylim(0, top)
        plot.xticks(
            list(map(scale, ticks)), [f"{b // 1000}k" if b >= 1000 else str(b) for b in ticks]
        )
        plot.yticks([0, top // 2, top], [f"{n:>4}" for n in (0, top // 2, top)])
        xs, ys = [scale(budget) for budget in wrong], list(wrong.values())
        if xs:
            plot.plot(xs, ys, marker="hd", color="cyan")
        self.refresh()
