#!/usr/bin/env python3
"""Time wordlab as whole processes, beside the baseline ranker and any peers. Prints Markdown.

Peak memory needs GNU time. The default sections take about four minutes, the slow ones three more.
"""

import argparse
import csv
import json
import os
import random
import resource
import shutil
import signal
import statistics
import subprocess
import tempfile
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from common import ROOT, build

Command = Sequence[str | Path]

ANSWERS, GUESSES = ROOT / "data/classic/answers.txt", ROOT / "data/classic/guesses.txt"
NYT_GUESSES = ROOT / "data/nyt/guesses.txt"
PATIENCE = 60
SLOW = ("proofs", "large", "triples")
HEBREW = "אבגדהוזחטיכלמנסעפצקרשת"


@dataclass
class Timing:
    seconds: float = 0
    cpu_seconds: float = 0
    megabytes: float = 0

    def __add__(self, other: "Timing") -> "Timing":
        peak = max(self.megabytes, other.megabytes)
        return Timing(self.seconds + other.seconds, self.cpu_seconds + other.cpu_seconds, peak)


def cpu_used() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run_once(command: Command, folder: Path) -> tuple[Timing, bytes]:
    cpu, start = cpu_used(), time.perf_counter()
    with subprocess.Popen(
        command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, process_group=0
    ) as process:
        # The whole group, since GNU time would leave its child running.
        stop = partial(os.killpg, process.pid, signal.SIGKILL)
        timer = threading.Timer(PATIENCE, stop)
        timer.start()
        try:
            stderr = process.communicate()[1]
        except KeyboardInterrupt:
            stop()
            raise
        finally:
            timer.cancel()
    if process.returncode != 0:
        raise subprocess.CalledProcessError(process.returncode, command, stderr=stderr)
    return Timing(time.perf_counter() - start, cpu_used() - cpu), stderr


def measure_in_turns(
    commands: Sequence[Command], folder: Path, fresh: bool, seconds: float
) -> list[Timing]:
    """The medians of as many rounds as fit in `seconds`, after one that finds the peak memory.

    Taking turns shares out the machine's slow spells. A `fresh` run finds no earlier results to
    compare with or resume from.
    """

    def run(command: Command) -> tuple[Timing, bytes]:
        if fresh:
            shutil.rmtree(folder / "output", ignore_errors=True)
        return run_once(command, folder)

    gnu_time = shutil.which("gtime") or shutil.which("time")
    firsts = [run([gnu_time, "-f", "%M", *c] if gnu_time else c) for c in commands]
    count = min(60, int(seconds / sum(first.seconds for first, _ in firsts)))
    rounds = [[run(command)[0] for command in commands] for _ in range(count)]
    medians = []
    for index, (first, stderr) in enumerate(firsts):
        runs = sorted([each[index] for each in rounds] or [first], key=lambda run: run.seconds)
        medians.append(runs[count // 2])
        medians[-1].megabytes = int(stderr.split()[-1]) / 1024 if gnu_time else 0
    return medians


def measure(command: Command, folder: Path, fresh: bool = False) -> Timing:
    return measure_in_turns([command], folder, fresh, seconds=1.5)[0]


def duration(seconds: float) -> str:
    return f"{seconds * 1000:.3g} ms" if seconds < 0.9995 else f"{seconds:.3g} s"


def row(job: str, timing: Timing, remark: str = "") -> None:
    memory = f"{timing.megabytes:.0f} MB" if timing.megabytes else ""
    print(f"| {job} | {duration(timing.seconds)} | {memory} | {remark} |", flush=True)


def versus(name: str, theirs: Timing, ours: Timing) -> str:
    return f"{theirs.seconds / ours.seconds:.1f}× {name} ({duration(theirs.seconds)})"


class Bench:
    def __init__(self, args: argparse.Namespace, folder: Path) -> None:
        self.args, self.folder = args, folder
        self.wordlab = build("--examples")
        self.examples = self.wordlab.parent / "examples"
        self.english = NYT_GUESSES.read_text().split()

    def time(self, options: str, level: str = "best", fresh: bool = False) -> Timing:
        prefix = ["env", f"WORDLAB_SIMD={level}"] if level != "best" else []
        return measure([*prefix, self.wordlab, *options.split(), "--quiet"], self.folder, fresh)

    def job(self, options: str) -> None:
        row(f"`{options}`", self.time(options, fresh=True))

    def write(self, name: str, words: Sequence[str]) -> str:
        (self.folder / name).write_text("".join(f"{word}\n" for word in words), encoding="utf-8")
        return name

    def made_up(self, count: int, length: int) -> list[str]:
        """Words whose pairs of letters are as common as in English."""
        following: dict[str, list[str]] = {}
        for word in self.english:
            for before, letter in zip("^" + word, word, strict=False):
                following.setdefault(before, []).append(letter)
        rng, words = random.Random(length), set[str]()
        while len(words) < count:
            word = "^"
            for _ in range(length):
                word += rng.choice(following[word[-1]])
            words.add(word[1:])
        return sorted(words)

    def sample(self, name: str, count: int) -> str:
        return self.write(name, random.Random(1).sample(self.english, count))

    def ranking(self) -> None:
        rank = "rank-openers --quick --format csv"
        square = self.write("square.txt", self.english)
        for job, options, lists, fresh in [
            ("Classic lists, every format, first run", "rank-openers", [ANSWERS, GUESSES], True),
            ("Classic lists, every format, rerun", "rank-openers", [ANSWERS, GUESSES], False),
            ("Classic lists, CSVs, first run", rank, [ANSWERS, GUESSES], True),
            ("Classic lists, CSVs, rerun", rank, [ANSWERS, GUESSES], False),
            ("14,855 × 14,855, CSVs", f"{rank} --words {square}", [NYT_GUESSES] * 2, False),
        ]:
            rivals = {"the baseline": self.examples / "baseline", "the peer": self.args.ranker}
            others = {name: [rival, *lists] for name, rival in rivals.items() if rival}
            commands: list[Command] = [[self.wordlab, *options.split(), "-q"], *others.values()]
            ours, *theirs = measure_in_turns(commands, self.folder, fresh, seconds=10)
            ratios = (versus(name, t, ours) for name, t in zip(others, theirs, strict=True))
            row(job, ours, "; ".join(ratios))
        per_pair = ours.seconds / 14_855**2
        edited = "rank-openers --answers " + self.write("a.txt", [ANSWERS.read_text(), "guano"])
        row("One answer added: the search, every format", self.time(edited, fresh=True))
        row("The same again", self.time(edited))
        row("Classic lists, `matrix`", self.time("matrix"))

        for length in (6, 8, 11):
            words = self.write("long.txt", self.made_up(14_855, length))
            timing = self.time(f"{rank} --words {words}")
            ratio = timing.seconds / 14_855**2 / per_pair
            row(f"14,855 × 14,855, {length} letters", timing, f"{ratio:.1f}× five letters")
        rng = random.Random(1)
        hebrew = {"".join(rng.choices(HEBREW, range(22, 0, -1), k=5)) for _ in range(70_000)}
        words = self.write("hebrew.txt", rng.sample(sorted(hebrew), 65_000))
        row("65,000 × 65,000 Hebrew, CSVs", self.time(f"{rank} --words {words}"))
        row("The same, every format", self.time(f"rank-openers --quick --words {words}"))
        row("The same, with the search", self.time(f"rank-openers --words {words}", fresh=True))

    def solving(self) -> None:
        for mode, peer_mode, words in [
            ("", [], "salet soare raise crane adieu"),
            ("--hard", ["-H"], "salet crane adieu"),
            ("--strict", ["-U"], "salet crane"),
        ]:
            own = (self.time(f"solve {word} {mode}", fresh=True) for word in words.split())
            ours = sum(own, Timing())
            remark = ""
            if self.args.solver:
                peer = [self.args.solver, "-a", GUESSES, "-h", ANSWERS, *peer_mode]
                each = (measure([*peer, "-w", word], self.folder) for word in words.split())
                theirs = sum(each, Timing())
                cpu = theirs.cpu_seconds / ours.cpu_seconds
                remark = f"{versus('the peer', theirs, ours)}; {cpu:.0f}× in CPU time"
            row(f"`solve {mode}".strip() + f"`: {words}, in sum", ours, remark)
        self.job("solve qajaq")
        self.job("solve salet --tree")

    def proofs(self) -> None:
        for options in ["", "--top 100", "--hard", "--strict", "--lists nyt", "--lists today"]:
            self.job(f"solve {options}".strip())
        for mode in ("", " --hard"):
            sample = self.write(
                "some.txt", random.Random(1).sample(GUESSES.read_text().split(), 130)
            )
            timing = self.time(f"solve --all --openers {sample}{mode}", fresh=True)
            whole = timing.seconds * 12_972 / 130 / 60
            row(f"`solve --all{mode}`, a 1% sample", timing, f"projects to {whole:.0f} min")

    def large(self) -> None:
        """Every allowed word may be the secret."""
        words = "--words " + self.write("all.txt", GUESSES.read_text().split())
        for job in ("solve lants", "solve tares --width 20 --max-guesses 7", "audit"):
            row(f"`{job}`", self.time(f"{job} {words}", fresh=True))

    def playing(self) -> None:
        replies = []
        for opener in ("salet", "crane", "adieu"):
            run_once([self.wordlab, "opener", opener], self.folder)
            with (self.folder / f"output/second-guesses-{opener}.csv").open() as file:
                replies += [(f"{opener}:{r['pattern']}", r["method"]) for r in csv.DictReader(file)]
        times = [run_once([self.wordlab, "suggest", c], self.folder)[0].seconds for c, _ in replies]
        exact = sum(method == "exact" for _, method in replies)
        remark = f"worst {duration(max(times))}; {exact} of {len(replies)} exact"
        median = Timing(statistics.median(times))
        row("`suggest`, every pattern of salet, crane and adieu: median", median, remark)
        self.job("review crane moist plank")
        self.job("simulate --strategy entropy")
        square = self.write("square.txt", GUESSES.read_text().split())
        row("The same, 12,972 × 12,972", self.time(f"simulate --strategy entropy --words {square}"))
        self.job("simulate")
        self.job("opener crane")
        self.job("simulate --boards 2 --opener salet")
        self.job("simulate --boards 4 --opener salet")
        self.job("suggest --boards 8 salet:bbbbb,bybbb,bbbyy,ybbbb,bbbgb,bbybb,bbbyb,bbbby")

    def pairs(self) -> None:
        for measure_name in ("entropy", "expected-remaining", "worst-case", "patterns", "guesses"):
            self.job(f"rank-pairs --by {measure_name}")
        self.job("rank-pairs --with crane")
        self.job("rank-pairs --with crane --by guesses")
        words = self.write("long.txt", self.made_up(16_000, 11))
        row("`rank-pairs`: 16,000 × 16,000, 11 letters", self.time(f"rank-pairs --words {words}"))

    def triples(self) -> None:
        for options in ["", "--familiar", "--with crane", "--best-found", "--lists nyt"]:
            self.job(f"rank-triples {options}".strip())
        self.job("rank-triples --lists today")
        for number, (path, length) in enumerate(self.args.dictionary):
            copy = Path(shutil.copy(path, self.folder / f"dictionary{number}.txt")).name
            timing = self.time(f"rank-triples --words {copy} --length {length}")
            row(f"`rank-triples`: {Path(path).stem}, {length} letters", timing)

    def inputs(self) -> None:
        """Every command on each kind of input. A dash is a job that does not apply."""
        rng = random.Random(1)
        weights = self.write("w.txt", [f"{w} {rng.lognormvariate(0, 2):.6f}" for w in self.english])
        kinds = {
            "Classic": "",
            "One thread": "--threads 1",
            "No AVX-512": "",
            "Hard mode": "--hard",
            "Weights": f"--weights {weights}",
            "50 words": f"--words {self.sample('fifty.txt', 50)}",
            "NYT": "--lists nyt",
        }
        for number, path in enumerate(self.args.answers):
            copy = Path(shutil.copy(path, self.folder / f"answers{number}.txt")).name
            kinds[f"14,855 × {len(path.read_text().split()):,}"] = f"--lists nyt --answers {copy}"
        kinds["14,855 × 14,855"] = f"--words {self.write('square.txt', self.english)}"
        for number, (path, length) in enumerate(self.args.dictionary):
            copy = Path(shutil.copy(path, self.folder / f"dictionary{number}.txt")).name
            kinds[f"{Path(path).stem}, {length} letters"] = f"--words {copy} --length {length}"

        names = ["rank-openers", "solve WORD", "suggest", "simulate", "opener", "rank-pairs"]
        print(f"| Input | Words | {' | '.join(f'`{name}`' for name in names)} |")
        print("|---" * (len(names) + 2) + "|")
        for kind, options in kinds.items():
            print(f"| {kind} | {' | '.join(self.each_command(kind, options))} |", flush=True)

    def each_command(self, kind: str, options: str) -> list[str]:
        lists = options.replace("--hard", "")
        rank = "rank-openers --quick --format csv"
        run_once([self.wordlab, *rank.split(), *lists.split()], self.folder)
        with (self.folder / "output/openers.csv").open(encoding="utf-8-sig") as file:
            ranked = list(csv.DictReader(file))
        word, answers = ranked[0]["word"], sum(r["is_answer"] == "yes" for r in ranked)
        is_huge = int(ranked[0]["worst_case"]) > 600
        # The best opener's clue when the worst is the secret: usually its largest bucket.
        review = [self.wordlab, "review", word, ranked[-1]["word"], "--json", *lists.split()]
        played = subprocess.run(review, cwd=self.folder, check=True, capture_output=True)
        pattern = json.loads(played.stdout)["turns"][0]["pattern"]
        commands = [
            rank if lists == options else "",
            "long" if is_huge else f"solve {word}",
            f"suggest {word}:{pattern}",
            "simulate --strategy entropy",
            "long" if is_huge else f"opener {word}",
            "rank-pairs" if lists == options else "",
        ]
        level = "avx2" if kind == "No AVX-512" else "best"

        def cell(command: str) -> str:
            if command in ("", "long"):
                return "not run" if command else "-"
            try:
                timing = self.time(f"{command} {options}", level)
            except subprocess.CalledProcessError as error:
                return f"over {PATIENCE} s" if error.returncode < 0 else "refused"
            return f"{duration(timing.seconds)}, {timing.megabytes:.0f} MB"

        return [f"{len(ranked):,} × {answers:,}", *map(cell, commands)]

    def library(self) -> None:
        print("| Call, on the classic lists | Time |\n|---|---|", flush=True)
        subprocess.run([self.examples / "library_times"], check=True)


def with_header(section: Callable[[Bench], None], bench: Bench) -> None:
    print("| Job | Time | Memory | |\n|---|---|---|---|")
    section(bench)


SECTIONS: dict[str, Callable[[Bench], None]] = {
    "ranking": partial(with_header, Bench.ranking),
    "solving": partial(with_header, Bench.solving),
    "proofs": partial(with_header, Bench.proofs),
    "large": partial(with_header, Bench.large),
    "playing": partial(with_header, Bench.playing),
    "pairs": partial(with_header, Bench.pairs),
    "triples": partial(with_header, Bench.triples),
    "inputs": Bench.inputs,
    "library": Bench.library,
}


def main() -> None:
    def path(text: str) -> Path:
        return Path(text).resolve()

    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--only", nargs="+", choices=SECTIONS, default=[s for s in SECTIONS if s not in SLOW])
    add("--ranker", type=path, help="a peer that ranks openers, run as BINARY ANSWERS GUESSES")
    add("--solver", type=path, help="the binary of Alex Selby's solver")
    add("--answers", type=path, action="append", default=[], help="more answers for NYT guesses")
    add("--dictionary", nargs=2, action="append", default=[], metavar=("FILE", "LENGTH"))
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(args, Path(folder))
        for name in args.only:
            print(f"\n### {name.capitalize()}\n", flush=True)
            SECTIONS[name](bench)


if __name__ == "__main__":
    main()
