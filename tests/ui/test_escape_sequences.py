"""No key is lost, and no part of a late or unknown escape sequence acts as a key."""

import random

import pytest
from textual._xterm_parser import XTermParser
from textual.events import Key

from ttt_tui.ui.terminal.escape_sequences import ESCAPE, SequenceSplitter
from ttt_tui.ui.terminal.ordered_input import usual_keys
from ttt_tui.ui.terminal.terminal_events import parse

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
    assert keys_for("\x1bOk\x1bOm\x1bOu\x1bOM\x1b[57419u") == keys_for("+-5\r\x1b[A")
    assert [key.key for key in usual_keys(Key("add", None))] == ["plus"]


USUAL_INPUT = {
    "characters": [*map(chr, range(1, 27)), *map(chr, range(32, 128)), "é", "漢", "€"],
    "arrows": [f"\x1b{way}{last}" for way in ("[", "O", "[1;2", "[1;5") for last in "ABCDHF"],
    "editing": ["\x1b[Z", "\x1b[3;5~", *(f"\x1b[{number}~" for number in range(1, 9))],
    "kitty": [f"\x1b[{key}u" for key in (27, 13, "9;2", 127, "99;5", "112;133", 57414, 57424)],
    "kitty's text": [f"\x1b[{key}u" for key in ("32;;32", "97;2;65", "47;2;63", "0;;233:49")],
    "mouse": [
        f"\x1b[<{code};7;12{last}" for code in (0, 1, 2, 4, 16, 32, 64, 65, 66) for last in "Mm"
    ],
    "reports": ["\x1b[I", "\x1b[O", "\x1b[?2026;2$y", "\x1b[?2026;0$y"],
}


@pytest.mark.parametrize("kind", USUAL_INPUT)
def test_the_events_are_those_that_textuals_own_parser_gives(kind):
    def described(events):
        fields = ("key", "is_printable", "screen_offset", "button", "shift", "ctrl")
        return [(type(each), *(getattr(each, name, None) for name in fields)) for each in events]

    for sequence in USUAL_INPUT[kind]:
        assert described(parse(sequence)) == described(XTermParser().feed(sequence)), sequence


def test_no_input_makes_the_parser_fail_or_type_a_control_character():
    rng = random.Random(0)
    pieces = ["\x1b[", "\x1b[<", "\x1bO", ";", ":", *"0139u~Mm\x9b²", "55296", "9999999", "155"]
    for event in events_for("".join(rng.choices(pieces, k=50_000))):
        assert not isinstance(event, Key) or not "\x80" <= (event.character or "") <= "\x9f"
