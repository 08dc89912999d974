"""The `irislab` command. Each subcommand imports what it needs, so that the others start fast."""

import argparse
import io
import shlex
import sys
from importlib.util import find_spec
from pathlib import Path


def lab(args: argparse.Namespace) -> None:
    from .course import condition, copy_lessons, find_folder, number

    folder = find_folder(args.folder)
    kept = copy_lessons(folder, args.solutions)
    print(f"The lessons are in {folder}")
    if kept:
        print(f"Already there, and left as they are: {', '.join(path.name for path in kept)}")
        if args.solutions:
            print("Those got no solutions. For a full set, name a new folder.")
    news = {"outdated": "has a newer edition", "unreadable": "cannot be read as a notebook"}
    trouble = {path: news[state] for path in kept if (state := condition(path, folder)) in news}
    where = "" if folder == find_folder(None) else f" {shlex.quote(str(folder))}"
    for path, what in trouble.items():
        print(f"{path.name} {what}. For a fresh copy: irislab reset {number(path)}{where}")
    if trouble:
        print("A reset keeps your own copy, under another name.")
    if not args.copy_only:
        from .jupyter import start

        sys.stdout.flush()
        start(folder, args.jupyter, page=None if kept else "00_tour.ipynb")


def slides(args: argparse.Namespace) -> None:
    from .course import copy_lessons, find_folder, find_lesson, lectures, number
    from .jupyter import start

    lesson = find_lesson(args.lesson)
    if lesson not in lectures():
        choices = ", ".join(map(number, lectures()))
        raise ValueError(f"Lesson {number(lesson)} has no slides. Choose from {choices}.")
    if not find_spec("jupyterlab_rise"):
        raise ValueError(
            "Slides need an extra. In the clone, use `uv run --extra slides irislab slides ...`, "
            'or first `pip install ".[slides]"`.'
        )
    folder = find_folder(args.folder)
    copy_lessons(folder)
    start(folder, args.jupyter, page=lesson.name, view="rise")


def reset(args: argparse.Namespace) -> None:
    from .course import find_folder, find_lesson, reset_lesson

    lesson = find_lesson(args.lesson.name)
    named = args.lesson.parent if len(args.lesson.parts) > 1 else None
    folder = find_folder(args.folder or named)
    if aside := reset_lesson(lesson, folder):
        print(f"Your copy is kept as {aside}")
    print(
        f"A fresh copy is at {folder / lesson.name}",
        "If the lesson is open in JupyterLab, close its tab without saving. Then open it again,",
        "and choose Kernel > Restart Kernel. If asked about a changed file, choose Revert.",
        sep="\n",
    )


def worksheets(args: argparse.Namespace) -> None:
    from .worksheets import read_class_list, write_worksheets
    from .worksheets.roster import Student
    from .worksheets.writing import MAX_STUDENTS, PRINTED

    if args.class_list:
        students = read_class_list(args.class_list, args.name_columns)
        print(f"{len(students)} students, from {students[0].name!r} to {students[-1].name!r}.")
        print(f"Ids kept: {', '.join(students[0].ids) or 'none'}.")
    elif args.name_columns:
        raise ValueError("--name-columns needs --class-list.")
    else:
        students = [Student("", {})] * min(args.count, MAX_STUDENTS + 1)
    write_worksheets(args.folder, students, args.key)
    print(f"Give each student their own files from {args.folder / 'sheets'}.")
    print(f"{args.folder / PRINTED} prints them all. Keep it and {args.folder / 'keys'} private.")


def mark(args: argparse.Namespace) -> None:
    from . import worksheets

    results, problems = worksheets.mark(args.folder, args.returned)
    print(*problems, f"The grade table and the feedback are in {results}", sep="\n")


def export(args: argparse.Namespace) -> None:
    from .export import pages
    from .live import site
    from .publishing import write_site

    if args.pyodide and not args.live:
        raise ValueError("--pyodide needs --live.")
    running = site(args.pyodide) if args.live else {}
    write_site(args.folder, {**running, **pages(args.live)})
    if not args.live:
        print(f"Open {args.folder / 'index.html'}")
        return
    source = "the folder itself" if args.pyodide else "Pyodide's site, so students need a network"
    print(
        f"The site is in {args.folder}. Python comes from {source}.",
        "Publish the folder on a web server with https. To try it here, run",
        f"    python -m http.server --bind 127.0.0.1 --directory {shlex.quote(str(args.folder))}",
        "and open http://127.0.0.1:8000",
        sep="\n",
    )


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="irislab", description="A course on backpropagation.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(run: object, name: str, summary: str) -> argparse.ArgumentParser:
        sub = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        sub.set_defaults(run=run)
        return sub

    default = "by default ./irislab-course, or the course folder that you are in"
    sub = command(lab, "lab", "copy the lessons to DIR and open them in JupyterLab")
    sub.add_argument("folder", metavar="DIR", type=Path, nargs="?", help=default)
    sub.add_argument("--solutions", action="store_true", help="fill in every exercise")
    sub.add_argument("--copy-only", action="store_true", help="do not start JupyterLab")
    sub.epilog = "Other options, such as --no-browser --port 8900, go to JupyterLab."

    sub = command(slides, "slides", "run a lesson and show it as lecture slides")
    sub.add_argument("lesson", metavar="LESSON", help="its number, such as 03")
    sub.add_argument("folder", metavar="DIR", type=Path, nargs="?", help=default)
    sub.set_defaults(copy_only=False)
    sub.epilog = "Other options, such as --no-browser --port 8900, go to JupyterLab."

    sub = command(reset, "reset", "set your copy of a lesson aside, and write a fresh one")
    sub.add_argument("lesson", metavar="LESSON", type=Path, help="its number, such as 03, or file")
    sub.add_argument("folder", metavar="DIR", type=Path, nargs="?", help=default)

    sub = command(worksheets, "worksheets", "write a different worksheet for each student")
    sub.add_argument("folder", metavar="DIR", type=Path, help="where to write sheets/ and keys/")
    sub.epilog = "To add latecomers, run it again on DIR with the new list and the same key."
    who = sub.add_mutually_exclusive_group(required=True)
    who.add_argument("--class-list", metavar="FILE", type=Path, help="names, as CSV or .xlsx")
    who.add_argument("--count", metavar="N", type=int, help="this many sheets, without names")
    columns = "the headings of the names or, in a list without headings, their column numbers"
    sub.add_argument("--name-columns", metavar="COLUMN", nargs="+", default=[], help=columns)
    sub.add_argument("--key", required=True, help="a secret phrase that fixes the numbers")

    sub = command(mark, "mark", "mark the returned forms, with follow-through")
    sub.add_argument("folder", metavar="DIR", type=Path, help="the folder of the worksheets")
    sub.add_argument("returned", metavar="RETURNED", type=Path, help="a folder or zip of the forms")
    sub.epilog = (
        "Forms are CSV or .xlsx, and answers count within 0.002. A zip may hold up to 200 MB. "
        "Results go to DIR/marks, with a file for the gradebook if the class list had ids."
    )

    sub = command(export, "export", "write the course as HTML pages that work offline")
    sub.add_argument("folder", metavar="DIR", type=Path, help="a new folder, or an earlier export")
    sub.add_argument("--live", action="store_true", help="add lessons that run in the browser")
    pyodide = "copy Python from this unpacked Pyodide, so that the live site needs no other server"
    sub.add_argument("--pyodide", metavar="FOLDER", type=Path, help=pyodide)
    return parser


def _parse(words: list[str]) -> argparse.Namespace:
    """Every word must be ours, or an option that JupyterLab knows and will get."""
    parser = _parser()
    args, unknown = parser.parse_known_args(words)
    options: list[str] = []
    if unknown and args.run in (lab, slides):
        from .jupyter import take_options

        options, words = take_options(words)  # or the 8900 of `--port 8900` would be DIR
    args = parser.parse_args(words, argparse.Namespace(jupyter=options))
    if options and args.copy_only:
        parser.error(f"--copy-only starts no JupyterLab, so leave out {' '.join(options)}")
    return args


def main(argv: list[str] | None = None) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a terminal may lack a name's letters
    try:
        args = _parse(sys.argv[1:] if argv is None else argv)
        args.run(args)
    except (ValueError, OSError) as error:
        sys.exit(f"irislab: {error}")
