"""Linux's seccomp, by which a process gives up the system calls that Landlock does not govern.

The filter is a program in classic BPF. Its numbers are those of `linux/filter.h`, `linux/seccomp.h`
and `asm/unistd.h`.
"""

import ctypes
import errno
import os
import struct

from ttt_tui.checker.host.landlock import call

_Instruction = tuple[int, int, int, int]
"""An operation, how many instructions to skip if its test holds and if not, and an operand."""

_MACHINES = {"x86_64": 0xC000003E, "aarch64": 0xC00000B7}
"""Each call below has a number for each of these, in this order, or `None` if it is not there."""

_REFUSED = {
    # These reach the network or another program.
    "socket": (41, 198),
    "io_uring_setup": (425, 425),
    # These leave the group of processes that is ended after the check.
    "setsid": (112, 157),
    "setpgid": (109, 154),
    # These change or watch a file without opening it for writing.
    "truncate": (76, 45),
    "chmod": (90, None),
    "fchmod": (91, 52),
    "fchmodat": (268, 53),
    "chown": (92, None),
    "fchown": (93, 55),
    "lchown": (94, None),
    "fchownat": (260, 54),
    "utime": (132, None),
    "utimes": (235, None),
    "futimesat": (261, None),
    "utimensat": (280, 88),
    "setxattr": (188, 5),
    "lsetxattr": (189, 6),
    "fsetxattr": (190, 7),
    "removexattr": (197, 14),
    "lremovexattr": (198, 15),
    "fremovexattr": (199, 16),
    "inotify_add_watch": (254, 27),
    "fanotify_init": (300, 262),
    # These get round the limit on a file's size, or the test of `open` below.
    "fallocate": (285, 47),
    "openat2": (437, 437),
    # These reach memory, queues and keys that all of a user's processes share.
    "shmget": (29, 194),
    "shmat": (30, 196),
    "shmctl": (31, 195),
    "semget": (64, 190),
    "semop": (65, 193),
    "semtimedop": (220, 192),
    "semctl": (66, 191),
    "msgget": (68, 186),
    "msgsnd": (69, 189),
    "msgrcv": (70, 188),
    "msgctl": (71, 187),
    "mq_open": (240, 180),
    "mq_unlink": (241, 181),
    "add_key": (248, 217),
    "request_key": (249, 218),
    "keyctl": (250, 219),
    # These can act on all of a user's processes at once.
    "setpriority": (141, 140),
    "ioprio_set": (251, 30),
    "pidfd_send_signal": (424, 424),
}
_SETTINGS_OF_A_PROCESS = {
    "prlimit64": (302, 261),
    "sched_setaffinity": (203, 122),
    "sched_setattr": (314, 274),
    "sched_setparam": (142, 118),
    "sched_setscheduler": (144, 119),
}
_SIGNALS = {
    "kill": (62, 129),
    "tkill": (200, 130),
    "tgkill": (234, 131),
    "rt_sigqueueinfo": (129, 138),
    "rt_tgsigqueueinfo": (297, 240),
}
_WHOLE = 0xFFFFFFFF
_REFUSED_WITH = [
    # Each row has a call's numbers, an argument, a mask, and the value that is refused.
    ((53, 199), 1, 2, 2),  # A `socketpair` for datagrams could send to any local socket.
    ((2, None), 1, os.O_TRUNC | 3, os.O_TRUNC),  # Even for reading, `open` can empty a file.
    ((257, 56), 2, os.O_TRUNC | 3, os.O_TRUNC),  # So can `openat`.
    ((72, 25), 1, _WHOLE, 8),  # `fcntl` with F_SETOWN has the kernel signal any process.
    ((72, 25), 1, _WHOLE, 15),  # So does F_SETOWN_EX.
    ((16, 29), 1, _WHOLE, 0x8901),  # So does `ioctl` with FIOSETOWN.
    ((16, 29), 1, _WHOLE, 0x8902),  # So does SIOCSPGRP.
]
_NEWEST_CALL = 451
"""A later call is answered as an older Linux would answer it, so programs manage without it."""

_LOAD, _AND, _IF_EQUAL, _IF_GREATER, _RETURN = 0x20, 0x54, 0x15, 0x25, 0x06
_LOAD_CALL = (_LOAD, 0, 0, 0)
_LOAD_MACHINE = (_LOAD, 0, 0, 4)
_ALLOW = (_RETURN, 0, 0, 0x7FFF0000)
_REFUSE = (_RETURN, 0, 0, 0x50000 | errno.EPERM)
_UNKNOWN = (_RETURN, 0, 0, 0x50000 | errno.ENOSYS)
_SET_SECCOMP, _MODE_FILTER = 22, 2


def restrict_calls(are_signals_confined: bool) -> None:
    """Where Landlock can't confine signals, only this process and its group may be sent one."""
    machine = os.uname().machine
    program = [_LOAD_MACHINE, (_IF_EQUAL, 1, 0, _MACHINES[machine]), _REFUSE]
    program += [_LOAD_CALL, (_IF_GREATER, 0, 1, _NEWEST_CALL), _UNKNOWN]

    def add_rule(numbers: tuple[int, int | None], *rule: _Instruction) -> None:
        if (number := numbers[list(_MACHINES).index(machine)]) is not None:
            program.extend([_LOAD_CALL, (_IF_EQUAL, 0, len(rule), number), *rule])

    for numbers in _REFUSED.values():
        add_rule(numbers, _REFUSE)
    for numbers, argument, mask, value in _REFUSED_WITH:
        add_rule(numbers, _load(argument), (_AND, 0, 0, mask), (_IF_EQUAL, 0, 1, value), _REFUSE)
    # The first argument of these calls names a process, and 0 stands for the caller or its group.
    for numbers in (_SETTINGS_OF_A_PROCESS | ({} if are_signals_confined else _SIGNALS)).values():
        add_rule(numbers, _load(0), (_IF_EQUAL, 2, 0, 0), (_IF_EQUAL, 1, 0, os.getpid()), _REFUSE)
    program.append(_ALLOW)

    code = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *each) for each in program))
    header = struct.pack("HP", len(program), ctypes.addressof(code))
    call("prctl", _SET_SECCOMP, _MODE_FILTER, header, 0, 0)


def _load(argument: int) -> _Instruction:
    """It loads the low half of one of the call's arguments."""
    return _LOAD, 0, 0, 16 + 8 * argument
