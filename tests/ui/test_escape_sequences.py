"""No key is lost, and no part of a late or unknown escape sequence acts as a key."""

import random

import pytest
from textual.events import Key

from ttt_tui.ui.escape_sequences import ESCAPE, SequenceSplitter, parse
from ttt_tui.ui.ordered_input import usual_keys

SEQUENCES = [
    "\x1b[1;5C",
    "\x1bOA",
    "\x1b[<0;12;3M",
    "\x1b[M123",
    "\x1b[[A",
    "\x1b[15~",
    "\x1b[?62;1c",
]


def events_for(text):
    return [event for sequence in SequenceSplitter().feed(text) for event in parse(sequence)]


def keys_for(text):
    return [key.key for event in events_for(text) for key in usual_keys(event)]


@pytest.mark.parametrize("seed", range(20))
def test_sequences_come_out_whole_however_they_are_cut(seed):
    rng = random.Random(seed)
    sent = [*rng.choices([*SEQUENCES, ESCAPE, "1", "q", "é"], k=30), "q"]
    text = "".join(sent)
    splitter = SequenceSplitter()
    received = []
    while text:
        size = rng.randint(1, 4)
        received += splitter.feed(text[:size])
        text = text[size:]
    assert received == sent


@pytest.mark.parametrize("sequence", SEQUENCES)
def test_a_late_sequence_gives_at_most_an_escape_besides_itself(sequence):
    splitter = SequenceSplitter()
    received = []
    for character in sequence:
        received += splitter.feed(character) + splitter.note_silence(0.5)
    assert received == [ESCAPE, sequence]


@pytest.mark.parametrize("key", ["5", "b", "f", "P", "]", "_", "é", "\r", "\x03", "\x1b[A"])
def test_escape_and_the_next_key_both_count(key):
    assert SequenceSplitter().feed(f"n{ESCAPE}{key}q") == ["n", ESCAPE, key, "q"]
    splitter = SequenceSplitter()
    assert splitter.feed(ESCAPE) + splitter.feed(key) == [ESCAPE, key]
    received = splitter.feed(ESCAPE) + splitter.note_silence(0.1) + splitter.note_silence(0.1)
    assert received + splitter.feed(key) == [ESCAPE, key]


def test_another_drivers_alt_key_is_escape_and_that_key():
    assert [key.key for key in usual_keys(Key("alt+5", "5"))] == ["escape", "5"]
    assert keys_for("\x1b[53;3u") == ["alt+5"]  # The kitty protocol leaves no doubt.


def test_a_sequence_that_never_ends_is_given_up():
    splitter = SequenceSplitter()
    assert splitter.feed("\x1b[1;") + splitter.note_silence(3) == []
    assert splitter.feed("5") == ["5"]
    assert keys_for("\x1b]11;rgb\x03") == ["ctrl+c"]


@pytest.mark.parametrize(
    "sequence",
    [
        "\x1b[99;99X",
        "\x1b[?62;1c",
        f"\x1b[{'1;' * 40}C",
        "\x1b]11;rgb:12/34/56\a",
        "\x1bP>|XTerm(379)\x1b\\",
        "\x1b[48;900;900;0;0t",
        "\x1b[<35;9;9M",
    ],
)
def test_an_unknown_sequence_a_size_report_or_a_hovering_mouse_gives_no_event(sequence):
    assert events_for(sequence) == []


@pytest.mark.parametrize("code", [57358, 57359, 57360, *range(57441, 57455)])
def test_a_modifier_alone_is_no_key(code):
    assert keys_for(f"\x1b[{code}u\x1b[{code};2u") == []


def test_the_keypad_gives_the_usual_keys():
    keypad = "\x1b[57413;129;43u\x1b[57412u\x1b[57415u\x1b[57409u\x1b[57410u\x1b[57404;129u"
    assert keys_for(keypad) == keys_for("+-=./5")
