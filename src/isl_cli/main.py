"""The command line. Each command is imported only when chosen, so that --help answers at once."""

import argparse
import sys
from pathlib import Path

from isl_cli.errors import UserError
lazy from isl_cli.commands.copy import copy_notebooks
lazy from isl_cli.commands.flashcards import export_flashcards
lazy from isl_cli.commands.practice import write_practice_notebook
lazy from isl_cli.commands.run import run_notebooks
lazy from isl_cli.commands.site import build_site

DEFAULT_CELL_TIMEOUT = 600


def _parse_timeout(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"must be a non-negative integer, got {text!r}")
    return int(text)


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="isl-notebooks",
        description="Lessons and solved exercises for An Introduction to Statistical Learning.",
    )
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def add_command(name: str, summary: str, details: str) -> argparse.ArgumentParser:
        description = f"{summary[0].upper()}{summary[1:]}. {details}"
        return commands.add_parser(name, help=summary, description=description)

    run = add_command(
        "run",
        "execute notebooks and refresh their outputs and figures",
        "Works on ./notebooks, or on a copy of this collection further up, in fresh kernels and in "
        "parallel. A notebook that fails or is interrupted is left as it was.",
    )
    run.add_argument(
        "names",
        nargs="*",
        metavar="NAME",
        help="a notebook's path, its name, or the start of several names (ch04); default: all",
    )
    run.add_argument(
        "--timeout",
        type=_parse_timeout,
        default=DEFAULT_CELL_TIMEOUT,
        metavar="SECONDS",
        help="the limit for each cell, or 0 for none; default: %(default)s",
    )

    add_command(
        "copy",
        "put the notebooks in a directory of your own",
        "They go into DIR/notebooks. A file that you have changed is never overwritten.",
    ).add_argument("output_directory", type=Path, metavar="DIR", help="created if necessary")

    practice = add_command(
        "practice",
        "write a problem set with its solutions blanked",
        "Tasks, hints and set-up stay, and check() cells say whether an answer is right. "
        "A file that you have changed is never overwritten.",
    )
    practice.add_argument(
        "selectors",
        nargs="+",
        metavar="NAME[:NUMBERS]",
        help="a problem set, such as ch04 or hw05, or some of its exercises, such as ch03:8,10",
    )
    practice.add_argument("output_directory", type=Path, metavar="DIR", help="created if necessary")
    practice.add_argument(
        "--no-checks", action="store_true", help="leave out checks, hints and solution links"
    )
    practice.add_argument(
        "--solutions", action="store_true", help="write the matching solved notebook instead"
    )

    add_command(
        "flashcards",
        "export the review cards as an Anki deck",
        "Importing a later export updates the cards that changed and keeps your progress.",
    ).add_argument("output_path", type=Path, metavar="FILE", help="the deck, such as isl.apkg")

    add_command(
        "site",
        "build the static book from the stored outputs",
        "Nothing is executed, and the pages need no network.",
    ).add_argument(
        "output_directory",
        type=Path,
        nargs="?",
        default="_site",
        metavar="DIR",
        help="default: _site",
    )
    return parser


def main() -> None:
    arguments = vars(build_parser().parse_args())
    try:
        match arguments.pop("command"):
            case "run":
                run_notebooks(**arguments)
            case "copy":
                copy_notebooks(**arguments)
            case "practice":
                write_practice_notebook(**arguments)
            case "flashcards":
                export_flashcards(**arguments)
            case "site":
                build_site(**arguments)
    except UserError as error:
        sys.exit(f"isl-notebooks: {error}")
    except OSError as error:
        message = f"{error.filename}: {error.strerror}" if error.filename else error
        sys.exit(f"isl-notebooks: {message}")
    except KeyboardInterrupt:
        print("\nisl-notebooks: interrupted. Unfinished files are as they were.", file=sys.stderr)
        sys.exit(130)
