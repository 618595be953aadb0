"""The command line. It imports nothing heavy until a command runs."""

import atexit
import gc
import importlib
import io
import os
import shlex
import signal
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence

from lexspec.pipeline.commands.choices import complete, completion_script
from lexspec.pipeline.commands.parser import parsers


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command. Return 0 on success, 1 for bad input or a failed run, 2 for wrong usage, and
    130 when interrupted."""
    arguments = sys.argv[1:] if arguments is None else list(arguments)
    top, commands = parsers()
    if "_ARGCOMPLETE" in os.environ:  # the user pressed Tab
        complete(top)
    if not arguments or arguments[0] not in commands:
        top.parse_args(arguments[:1])  # prints the help, the version or the mistake, and exits
    # Only a command's own parser lets flags stand between overrides.
    name = arguments[0]
    options = commands[name].parse_intermixed_args(arguments[1:])
    if request := getattr(options, "shell_completion", None):
        print(completion_script(request.removeprefix("install=")))
        return 0
    # A scheduler's SIGTERM then closes runs and removes partial files, as Ctrl-C does.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if isinstance(sys.stdout, io.TextIOWrapper):  # a word may lie outside the terminal's encoding
        sys.stdout.reconfigure(errors="backslashreplace")
    # Python's last search for garbage would take a tenth of a short command's time.
    atexit.register(gc.freeze)
    from lexspec.data.base.messages import showing_messages
    from lexspec.data.base.passwords import hold_password

    # MLflow's runs name the command as their source, in workers too.
    os.environ["LEXSPEC_COMMAND"] = shlex.join(["lexspec", *map(hold_password, arguments)])[:4000]
    with showing_messages():
        return _run(name, options, commands[name])


def _run(name: str, options: Namespace, parser: ArgumentParser) -> int:
    from lexspec.data.base.errors import InputError, UsageError
    from lexspec.data.base.messages import explain, is_fault, say

    try:
        command = importlib.import_module(f"lexspec.pipeline.commands.{name}")
        status: int | None = command.main(options)
        sys.stdout.flush()
    except UsageError as error:
        parser.error(str(error))
    except BrokenPipeError:  # as in `lexspec ... | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except Exception as error:
        if not isinstance(error, InputError) and not is_fault(error):
            raise  # a bug, ours or in the user's method, which its traceback helps to find
        say(f"error: {explain(error)}")
        return 1
    except KeyboardInterrupt:
        say("interrupted")
        return 130
    return status or 0
