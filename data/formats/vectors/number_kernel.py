"""The compiled parser for ordinary lines of a text vector file."""

import numpy as np

from lexspec.data.base.arrays import Floats, Ints
from lexspec.data.base.compiled import exact_kernel

_POWERS = 10.0 ** np.arange(80)
_SPACE, _TAB, _PLUS, _MINUS, _POINT, _ZERO, _LOWER_E, _UPPER_E = b" \t+-.0eE"


@exact_kernel
def parse_lines(
    text: Ints, starts: Ints, out: Floats, word_ends: Ints, first: int, stop: int
) -> None:
    """Read a word and `out.shape[1]` plain decimal numbers from each line.

    Line i runs from `starts[i]` to the line feed before `starts[i + 1]`. Its `word_ends` entry
    is -1 if it holds anything else, and then Python reads it, or explains what is wrong.
    """
    for line in range(first, stop):
        at, end = starts[line], starts[line + 1] - 1
        while at < end and text[at] != _SPACE and text[at] != _TAB:
            at += 1
        word_end, count = at, 0
        ordinary = word_end > starts[line]
        while ordinary:
            while text[at] == _SPACE or text[at] == _TAB:
                at += 1
            if at == end:
                break
            negative = text[at] == _MINUS
            at += negative
            mantissa = exponent = digits = 0
            while 0 <= text[at] - _ZERO <= 9:
                mantissa = mantissa * 10 + (text[at] - _ZERO)
                digits, at = digits + 1, at + 1
            ordinary = digits < 18 and count < out.shape[1]
            if text[at] == _POINT:
                at += 1
                while 0 <= text[at] - _ZERO <= 9:
                    if mantissa < 10**17:  # later digits are far below float32's precision
                        mantissa, exponent = mantissa * 10 + (text[at] - _ZERO), exponent - 1
                    digits, at = digits + 1, at + 1
            if text[at] == _LOWER_E or text[at] == _UPPER_E:
                sign = -1 if text[at + 1] == _MINUS else 1
                at += 1 + (text[at + 1] == _MINUS or text[at + 1] == _PLUS)
                stated, began = 0, at
                while 0 <= text[at] - _ZERO <= 9 and stated < 1000:
                    stated, at = stated * 10 + (text[at] - _ZERO), at + 1
                exponent += sign * stated
                ordinary &= at > began
            closed = at == end or text[at] == _SPACE or text[at] == _TAB
            ordinary &= closed and digits > 0 and -len(_POWERS) < exponent <= 20
            if ordinary:
                scale = _POWERS[abs(exponent)]
                value = mantissa / scale if exponent < 0 else mantissa * scale
                out[line, count] = -value if negative else value
                count += 1
        word_ends[line] = word_end if ordinary and count == out.shape[1] else -1
