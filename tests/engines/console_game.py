"""A console game, done right. The computer begins, and remembers its values."""

from functools import cache

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


def has_won(cells, mark):
    return any(cells[a] == cells[b] == cells[c] == mark for a, b, c in LINES)


def placed(cells, index, mark):
    return cells[:index] + mark + cells[index + 1 :]


def free(cells):
    return [index for index in range(9) if cells[index] == " "]


@cache
def worth(cells, is_mine):
    if has_won(cells, "#"):
        return 1
    if has_won(cells, "@"):
        return -1
    if not free(cells):
        return 0
    best = -2 if is_mine else 2
    for index in free(cells):
        value = worth(placed(cells, index, "#" if is_mine else "@"), not is_mine)
        best = max(best, value) if is_mine else min(best, value)
    return best


def choose(cells):
    return max(free(cells), key=lambda index: worth(placed(cells, index, "#"), False))


def ask():
    return int(input("Your cell, 1 to 9: ")) - 1


def play():
    cells = " " * 9
    while True:
        cells = placed(cells, choose(cells), "#")
        print(cells[:3], cells[3:6], cells[6:], sep="\n")
        if has_won(cells, "#") or not free(cells):
            return "I never lose."
        while (index := ask()) not in free(cells):
            print("Not that one.")
        cells = placed(cells, index, "@")
        if has_won(cells, "@"):
            return "You win."


if __name__ == "__main__":
    print(play())
