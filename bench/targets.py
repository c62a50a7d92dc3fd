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
from peers import AGNIX, FALLOW, LYCHEE, NATIVE, RUFF, VULTURE, Peer, jscpd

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


def against(bench: Bench, work: str, folder: Path, peers: list[Peer], times: int, *flags: str) -> list[Row]:
    """One row without the cache, and one for the run that fills it."""
    ours = [partial(bench.cold, folder, *AUDIT, *flags, *more) for more in (["--no-cache"], [])]
    uncached, filling, *theirs = bench.side_by_side(*ours, *(partial(it.run, bench, folder) for it in peers))
    costs = {peer.name: cost for peer, cost in zip(peers, theirs, strict=True)}

    def row(how: str, cost: Cost) -> Row:
        ratio = sum(it.cpu for it in theirs) / cost.cpu
        return Row(f"{work}, {how}", cost, costs, f"1/{ratio:.1f} of their CPU", f"1/{times}", ratio >= times)

    return [row("`--no-cache`", uncached), row("filling the cache", filling)]


def django(bench: Bench) -> Iterator[Row]:
    *_, filling = rows = against(bench, "Django", find(bench, "django"), [RUFF, VULTURE, jscpd(*NATIVE)], 7)
    yield from rows
    assert isinstance(filling.ours, Cost)
    peak = filling.ours.peak
    yield Row("Peak memory on Django", filling.ours, {}, f"{peak:.0f} MB", "150 MB", peak <= 150)


def query(bench: Bench) -> Iterator[Row]:
    yield from against(bench, "TanStack/query", find(bench, "query"), [FALLOW, jscpd(*NATIVE), LYCHEE], 5)


def tokio(bench: Bench) -> Iterator[Row]:
    yield from against(bench, "tokio", find(bench, "tokio"), [jscpd(*NATIVE), LYCHEE], 3)


def csharp(bench: Bench) -> Iterator[Row]:
    peers = [jscpd("csharp", "typescript", "tsx"), LYCHEE]
    yield from against(bench, "Cleanuparr (C# and TypeScript)", find(bench, "cleanuparr"), peers, 3)


def kotlin(bench: Bench) -> Iterator[Row]:
    yield from against(bench, "PennyWise (Kotlin)", find(bench, "pennywise"), [jscpd("kotlin"), LYCHEE], 2)


def agent_files(bench: Bench) -> Iterator[Row]:
    def count(folder: Path) -> int:
        named = {"SKILL.md", "CLAUDE.md", "AGENTS.md"}
        return sum(path.name in named or ".claude" in path.relative_to(folder).parts for path in folder.rglob("*.md"))

    folder = max((path for path in sorted(bench.inputs.iterdir()) if path.is_dir()), key=count)
    work = f"{count(folder)} agent files in {folder.name}"
    yield from against(bench, work, folder, [AGNIX], 5, "--only", "context,config,skills")


class WorkingCopy:
    """Django as a repository of one commit, in which three files are edited at a time."""

    def __init__(self, bench: Bench) -> None:
        self.bench, self.folder = bench, bench.work / "django"
        if not self.folder.exists():
            shutil.copytree(find(bench, "django"), self.folder, symlinks=True, ignore=shutil.ignore_patterns(".git"))
            (self.folder / "CLAUDE.md").write_text("# Django\n\n`QuerySet` is in `django/db/models/query.py`.\n")
            # Neither git nor entropy trusts the stamp of a file that was written just now.
            time.sleep(2)
            for arguments in (["init", "-q"], ["add", "-A"], ["commit", "-qm", "start"]):
                bench.git(self.folder, *arguments)
        self.sources = itertools.cycle(sorted(self.folder.glob("django/db/models/*.py")))

    def edit(self) -> None:
        for source in itertools.islice(self.sources, 3):
            with source.open("a") as file:
                file.write(f"\nstamp = {time.time_ns()}\n")

    def beside_status(self, work: str, run: Callable[[], Cost], times: int) -> Row:
        ours, theirs = self.bench.side_by_side(run, partial(self.bench.once, ["git", "status"], self.folder))
        return slower(work, ours, "git status", theirs, times)


def slower(work: str, ours: Cost, other: str, theirs: Cost, times: float) -> Row:
    ratio = ours.wall / theirs.wall
    return Row(work, ours, {other: theirs}, f"{ratio:.1f} times the wall time", f"{times} times", ratio <= times)


def staged(bench: Bench) -> Iterator[Row]:
    copy = WorkingCopy(bench)
    folder = copy.folder
    cold, warm = bench.side_by_side(partial(bench.cold, folder, *AUDIT), partial(bench.warm, folder, *AUDIT))
    ratio = cold.wall / warm.wall
    yield Row("Django, warm", warm, {"cold": cold}, f"1/{ratio:.1f} of the wall time", "1/3", ratio >= 3)

    def unseen_change(commit_first: bool) -> Cost:
        bench.git(folder, *(["commit", "-qm", "next", "--allow-empty"] if commit_first else ["reset", "-q", "--hard"]))
        copy.edit()
        bench.git(folder, "add", "-u")
        return bench.warm(folder, "audit", "--staged")

    for work, commit_first in (("`--staged`, warm", False), ("`--staged`, warm, just after a commit", True)):
        yield copy.beside_status(work, partial(unseen_change, commit_first), 2)


def hook(bench: Bench) -> Iterator[Row]:
    copy = WorkingCopy(bench)

    def answer(name: str) -> Cost:
        copy.edit()
        return bench.hook(copy.folder, name)

    for name in ("SessionStart", "Stop"):
        yield copy.beside_status(f"`hook` at `{name}`, warm, after an edit", partial(answer, name), 3)
    time.sleep(2)
    for name in ("SessionStart", "Stop"):
        yield copy.beside_status(f"`hook` at `{name}`, warm, with no edit", partial(bench.hook, copy.folder, name), 3)


def commands(bench: Bench) -> Iterator[Row]:
    folder = WorkingCopy(bench).folder
    timed = ["why CLAUDE.md:3", "why django/db/models/query.py", "review", "patch"]
    runners = (partial(bench.warm, folder, *it.split(), "--no-home") for it in ["audit", *timed])
    audit, *costs = bench.side_by_side(*runners)
    for command, cost in zip(timed, costs, strict=True):
        yield slower(f"`{command}`, warm", cost, "a warm audit", audit, 1.5)


def old_instructions(bench: Bench) -> Iterator[Row]:
    """The worst case for proof from history. It is held against the one reading of the log that any proof needs."""
    folder, count = bench.work / "old-instructions", 20_000 // bench.shrink
    generate.commit(bench, folder, *generate.old_instructions(count))
    log = partial(bench.once, ["git", "log", "--raw", "--no-renames"], folder)
    ours, theirs = bench.side_by_side(partial(bench.cold, folder, *AUDIT), log)
    ratio = ours.cpu / theirs.cpu
    work = f"{count:,} commits, with instructions as old as the first"
    yield Row(work, ours, {"git log --raw": theirs}, f"{ratio:.1f} times the CPU", "3 times", ratio <= 3)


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
    for measure in (
        *(django, query, tokio, csharp, kotlin, agent_files),
        *(staged, hook, commands, old_instructions, transcripts, slowest_check, ten_files, cores),
    )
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
