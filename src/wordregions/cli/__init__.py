"""The command `wordregions`. Each subcommand imports only what it needs, so a look-up starts quickly."""

import os
import re
import signal
import sys
from collections.abc import Sequence

from wordregions.cli.arguments import FLAGS, parser
from wordregions.cli.terminal import guarded_output
from wordregions.errors import InputError, UnknownWord, printable

_READERS = ("build", "annotate", "scan")  # the commands that read a corpus


def _with_flags(message: str) -> str:
    """The workflow's messages name config keys, where a build has flags."""
    keys = "|".join(map(re.escape, FLAGS))
    return re.sub(rf"(?<![\w./])({keys})(?![\w/]|\.\w)", lambda key: FLAGS[key[0]], message)


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else list(arguments)
    if arguments[:1] == ["run"]:
        from wordregions.building.workflow import run

        run(arguments[1:])
    options = parser().parse_args(arguments)
    from wordregions.cli import commands

    on_terminate = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with guarded_output():
            (options.run if "run" in options else getattr(commands, options.command))(options)
    except BrokenPipeError:  # a reader such as `head` has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (InputError, UnknownWord, OSError, RuntimeError) as error:
        message = _with_flags(str(error)) if options.command in _READERS else str(error)
        print(f"Error: {printable(message)}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        resumes = bool(options.work) if options.command == "scan" else options.command in _READERS
        print("Stopped." + " The same command resumes." * resumes, file=sys.stderr)
        return 130
    finally:
        signal.signal(signal.SIGTERM, on_terminate)
    return 0
