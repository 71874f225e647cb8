"""Times whole `pittari` processes, and checks their answers.

Run it on an idle machine: python benchmarks/run.py [--repeat N] [--release PITTARI] [WORD ...]
"""

import argparse
import signal
import statistics
import subprocess
import sys
import time
import tomllib
from pathlib import Path

from timing import (
    HERE,
    INPUTS,
    OUTPUT,
    PITTARI,
    checked_count,
    measure,
    print_head,
    print_row,
    scratch,
    source,
)


def answer(
    case: dict, threads: int, kernel: str = "", program: list[str] = PITTARI
) -> tuple[float, float]:
    if "script" in case:
        python = str(Path(program[0]).with_name("python"))
        return measure([python, *INPUTS[1:], case["script"]])[:2]
    verb, *flags = case.get("command", "count").split()
    puzzle = source(case["puzzle"])
    command = [*program, verb, puzzle, *flags, "--json", "--threads", str(threads)]
    seconds, megabytes, *_ = measure(command, kernel)
    if verb == "hint":
        return seconds, megabytes
    if verb != "count":
        checking = measure([*PITTARI, "check", puzzle, str(OUTPUT.rename("solutions"))])
        if case.get("checked"):
            return seconds + checking[0], max(megabytes, checking[1])
        return seconds, megabytes
    checked_count(case)
    return seconds, megabytes


def name(case: dict) -> str:
    return case.get("name") or case["puzzle"].lstrip("@").removeprefix("chess ")


def medians(case: dict, repeat: int, *variants: tuple[int, str]) -> tuple[list[float], str]:
    """Give the seconds with each number of threads and kernel, and the first one's megabytes.

    The variants alternate, so that a slow spell of the machine affects all alike.
    """
    rounds = [[answer(case, *variant) for variant in variants] for _ in range(repeat)]
    seconds = [statistics.median(s for s, _ in runs) for runs in zip(*rounds, strict=True)]
    return seconds, f"{max(r[0][1] for r in rounds):.0f}"


def kernel_row(case: dict, repeat: int) -> list[str]:
    measure([*PITTARI, "--version"])
    second = "avx2" if "avx" in OUTPUT.read_text() else "portable"
    (best, *others), megabytes = medians(case, repeat, (1, ""), (1, second), (1, "portable"))
    return [name(case), f"{best:.2f}", megabytes, *(f"{other / best:.1f}" for other in others)]


def threads_row(case: dict, repeat: int) -> list[str]:
    (one, two), megabytes = medians(case, repeat, (1, ""), (2, ""))
    return [name(case), f"{one:.1f}", megabytes, f"{one / two:.2f}"]


def goal_row(case: dict, repeat: int) -> list[str]:
    seconds, megabytes = zip(*(answer(case, 1) for _ in range(repeat)), strict=True)
    figures = [f"{statistics.median(seconds):.2f}", f"{max(megabytes):.0f}"]
    return [name(case), *figures, case.get("goal", "")]


def listing_row(case: dict, repeat: int) -> list[str]:
    """Thousands a second. A process that lists one is taken off, as it has the same start."""
    puzzle, number = source(case["puzzle"]), case["listed"]
    solve = [*PITTARI, "solve", puzzle, "--json"]

    def rate(command: list[str], number: int) -> float:
        start = measure([*command, "1"]).seconds
        return number / (measure([*command, str(number)]).seconds - start)

    def saved_rate() -> float:
        """A checkpoint goes only with --all, so a time limit ends a vast listing."""
        files = Path("checkpoint"), Path("saved.jsonl")
        flags = f"--all --time-limit 2 --checkpoint {files[0]} -o {files[1]}".split()
        start = measure([*solve, "--limit", "1"]).seconds
        cost = measure([*solve, *flags], checked=False)
        if cost.status not in (0, 3):
            sys.exit(f"failed: {name(case)}, with a checkpoint")
        with files[1].open("rb") as file:
            lines = sum(1 for _ in file)
        for path in files:
            path.unlink(missing_ok=True)
        return lines / (cost.seconds - start)

    columns = (
        lambda: rate([*solve, "--limit"], number),
        lambda: rate([*solve, "--distinct", "--limit"], case.get("distinct", number)),
        saved_rate,
        lambda: rate([*INPUTS, "iterated", puzzle], number),
    )
    rates = (statistics.median(column() for _ in range(repeat)) for column in columns)
    return [name(case), *(f"{rate / 1000:.0f}" for rate in rates)]


GOALS = (goal_row, ["seconds", "MB", "goal"])
TABLES = {
    "kernel": (kernel_row, ["seconds", "MB", "AVX2 costs", "portable costs"]),
    "threads": (threads_row, ["seconds", "MB", "two threads gain"]),
    "listing": (listing_row, ["JSON lines", "--distinct", "--checkpoint", "Python iterator"]),
    "large": GOALS,
    "toys": GOALS,
    "chess": GOALS,
}


def start_up() -> str:
    commands = ([sys.executable, "-c", "pass"], [*PITTARI, "count", "nine-questions"])
    rounds = [[measure(command).seconds for command in commands] for _ in range(21)]
    bare, ours = map(statistics.median, zip(*rounds, strict=True))
    return f"Counting nine-questions takes {ours:.3f} s, {ours / bare:.1f} times a bare Python."


def interrupt_delay(case: dict) -> float:
    """Seconds from Ctrl-C to the end of the process."""
    verb, *flags = case["command"].split()
    with subprocess.Popen(
        [*PITTARI, verb, source(case["puzzle"]), *flags],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    ) as process:
        time.sleep(2)
        process.send_signal(signal.SIGINT)
        sent = time.perf_counter()
        if process.wait() != 130:
            sys.exit(f"not interrupted: {case}")
        return time.perf_counter() - sent


def is_wanted(case: dict, table: str, words: list[str]) -> bool:
    return not words or table in words or any(word in name(case) for word in words)


def report(plan: dict, words: list[str], repeat: int) -> None:
    for table, (row, columns) in TABLES.items():
        cases = [case for case in plan[table] if is_wanted(case, table, words)]
        if cases:
            print_head("puzzle", *columns)
        for case in cases:
            print_row(*row(case, repeat))
    if not words or "start" in words:
        print(f"\n{start_up()}")
    if not words or "interrupt" in words:
        print(f"Ctrl-C takes at most {max(map(interrupt_delay, plan['interrupt'])):.3f} s.")


def compare(plan: dict, words: list[str], repeat: int, release: list[str]) -> None:
    """The two alternate. The least of the times is the one that the machine disturbed least."""
    print_head("puzzle", "seconds", "release", "ratio")
    for table in ("start", "kernel", "large", "toys", "chess"):
        for case in plan[table]:
            if case.get("new") or not is_wanted(case, table, words):
                continue
            rounds = [
                [answer(case, 1, program=program)[0] for program in (PITTARI, release)]
                for _ in range(repeat * (7 if table == "start" else 1))
            ]
            ours, theirs = map(min, zip(*rounds, strict=True))
            print_row(name(case), f"{ours:.3f}", f"{theirs:.3f}", f"{ours / theirs:.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", help="run only these tables, or cases that hold one")
    parser.add_argument("--repeat", type=int, default=3)
    parser.add_argument("--release", type=Path, help="compare with this command of pittari 0.1")
    options = parser.parse_args()
    release = options.release and [str(options.release.absolute())]
    plan = tomllib.loads((HERE / "cases.toml").read_text(encoding="utf-8"))
    with scratch():
        if release:
            compare(plan, options.words, options.repeat, release)
        else:
            report(plan, options.words, options.repeat)


if __name__ == "__main__":
    main()
