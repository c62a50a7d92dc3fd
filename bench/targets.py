"""The table of speed targets, each measured beside what it is compared with."""

import itertools
import os
import re
import shutil
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import generate
from measure import Bench, Cost, print_header, print_row
from peers import PEERS

AUDIT = ("audit", "--no-home")


@dataclass
class Row:
    work: str
    ours: Cost | str
    theirs: dict[str, Cost]
    result: str
    target: str
    holds: bool


def find(bench: Bench, word: str) -> Path:
    for folder in sorted(bench.inputs.iterdir()):
        if word in folder.name.lower() and folder.is_dir():
            return folder
    raise FileNotFoundError(f"no folder in {bench.inputs} has `{word}` in its name")


def against(bench: Bench, work: str, folder: Path, names: list[str], times: int, *flags: str) -> Row:
    peers = [partial(PEERS[name].run, bench, folder) for name in names]
    ours, *theirs = bench.side_by_side(partial(bench.cold, folder, *AUDIT, *flags), *peers)
    ratio = sum(cost.cpu for cost in theirs) / ours.cpu
    costs = dict(zip(names, theirs, strict=True))
    return Row(work, ours, costs, f"1/{ratio:.1f} of their CPU", f"1/{times}", ratio >= times)


def django(bench: Bench) -> Iterator[Row]:
    row = against(bench, "All checks on Django", find(bench, "django"), ["ruff", "vulture-rs", "jscpd"], 5)
    yield row
    assert isinstance(row.ours, Cost)
    peak, largest = row.ours.peak, max(cost.peak for cost in row.theirs.values())
    target = f"under 300 MB and {largest:.0f} MB"
    yield Row("Peak memory on Django", row.ours, {}, f"{peak:.0f} MB", target, peak < min(300, largest))


def query(bench: Bench) -> Iterator[Row]:
    yield against(bench, "All checks on TanStack/query", find(bench, "query"), ["fallow", "jscpd", "lychee"], 3)


def tokio(bench: Bench) -> Iterator[Row]:
    yield against(bench, "All checks on tokio", find(bench, "tokio"), ["jscpd", "lychee"], 2)


def agent_files(bench: Bench) -> Iterator[Row]:
    def count(folder: Path) -> int:
        named = {"SKILL.md", "CLAUDE.md", "AGENTS.md"}
        return sum(path.name in named or ".claude" in path.relative_to(folder).parts for path in folder.rglob("*.md"))

    folder = max((path for path in sorted(bench.inputs.iterdir()) if path.is_dir()), key=count)
    work = f"{count(folder)} agent files in {folder.name}"
    yield against(bench, work, folder, ["agnix"], 4, "--only", "context,config,skills")


def staged(bench: Bench) -> Iterator[Row]:
    folder = bench.work / "django"
    shutil.copytree(find(bench, "django"), folder, symlinks=True, ignore=shutil.ignore_patterns(".git"))
    # Neither git nor entropy trusts the stamp of a file that was written just now.
    time.sleep(2)
    for arguments in (["init", "-q"], ["add", "-A"], ["commit", "-qm", "start"]):
        bench.git(folder, *arguments)
    cold, warm = bench.side_by_side(partial(bench.cold, folder, *AUDIT), partial(bench.warm, folder, *AUDIT))
    ratio = cold.wall / warm.wall
    yield Row("Django, warm", warm, {"cold": cold}, f"1/{ratio:.1f} of the wall time", "1/3", ratio >= 3)

    sources = itertools.cycle(sorted(folder.glob("django/db/models/*.py")))

    def unseen_change(commit_first: bool) -> Cost:
        bench.git(folder, *(["commit", "-qm", "next", "--allow-empty"] if commit_first else ["reset", "-q", "--hard"]))
        for source in itertools.islice(sources, 3):
            with source.open("a") as file:
                file.write(f"\nstamp = {time.time_ns()}\n")
        bench.git(folder, "add", "-u")
        return bench.warm(folder, "audit", "--staged")

    for work, commit_first in (("`--staged`, warm", False), ("`--staged`, warm, just after a commit", True)):
        status = partial(bench.once, ["git", "status"], folder)
        ours, theirs = bench.side_by_side(partial(unseen_change, commit_first), status)
        ratio = ours.wall / theirs.wall
        yield Row(work, ours, {"git status": theirs}, f"{ratio:.1f} times the wall time", "5 times", ratio <= 5)


def transcripts(bench: Bench) -> Iterator[Row]:
    folder, megabytes = bench.work / "transcripts", 2048 // bench.shrink
    generate.commit(bench, folder, generate.skills(20))
    store = generate.transcripts(bench, folder, megabytes)
    search = partial(bench.once, ["rg", "-c", '"name":"Skill"', store], folder)
    ours, theirs = bench.side_by_side(partial(bench.cold, folder, "audit"), search)
    shutil.rmtree(store)
    ratio = ours.cpu / theirs.cpu
    work = f"{megabytes:,} MB of transcripts"
    yield Row(work, ours, {"rg -c": theirs}, f"{ratio:.1f} times the CPU", "3 times", ratio <= 3)


def slowest_check(bench: Bench) -> Iterator[Row]:
    printed = bench.output([bench.entropy, *AUDIT, "--timings"], find(bench, "django")).stderr
    units = {"ns": 1e-6, "µs": 1e-3, "ms": 1.0, "s": 1e3}
    found = re.findall(r"([\d.]+)(\w+)  (\w+/\S+)$", printed, re.MULTILINE)
    spent, check = max((float(number) * units[unit], check) for number, unit, check in found)
    yield Row("The slowest check on Django", f"`{check}`", {}, f"{spent:.1f} ms", "under 500 ms", spent < 500)


def ten_files(bench: Bench) -> Iterator[Row]:
    folder = bench.work / "ten-files"
    generate.commit(bench, folder, itertools.islice(generate.files(100), 10))
    [ours] = bench.side_by_side(partial(bench.cold, folder, "audit"))
    yield Row("A ten-file repository", ours, {}, f"{ours.wall * 1000:.0f} ms", "under 20 ms", ours.wall < 0.02)


def cores(bench: Bench) -> Iterator[Row]:
    folder, available = find(bench, "django"), sorted(os.sched_getaffinity(0))

    def on(count: int) -> Cost:
        bench.empty_cache()
        return bench.once(["taskset", "-c", ",".join(map(str, available[:count])), bench.entropy, *AUDIT], folder)

    two, one = bench.side_by_side(partial(on, 2), partial(on, 1))
    ratio = one.wall / two.wall
    yield Row("Django on two cores", two, {"one core": one}, f"{ratio:.2f} times as fast", "1.7 times", ratio >= 1.7)


ROWS: dict[str, Callable[[Bench], Iterator[Row]]] = {
    measure.__name__.replace("_", "-"): measure
    for measure in (django, query, tokio, agent_files, staged, transcripts, slowest_check, ten_files, cores)
}


def report(bench: Bench, names: list[str]) -> None:
    if names:
        title = f"CPU s / wall s / peak MB, the median of {bench.runs} runs, with an empty cache unless said."
        print_header(title, "Work", "entropy", "Against", "Result", "Target", "Holds")
    for name in names:
        try:
            for row in ROWS[name](bench):
                theirs = "; ".join(f"{peer} {cost}" for peer, cost in row.theirs.items())
                print_row(row.work, row.ours, theirs, row.result, row.target, "yes" if row.holds else "**no**")
        except FileNotFoundError as missing:
            print_row(name, "", "", f"not measured: {missing}", "", "")
