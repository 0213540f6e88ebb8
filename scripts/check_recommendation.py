#!/usr/bin/env python3
"""Check a default run of rank-openers against proofs, on lists that are drawn at random.

Each row gives how far the recommendation is behind the proven best in each mode, and the root mean
square error of the estimates on a sample of openers. Prints Markdown.
"""

import argparse
import csv
import json
import random
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from common import ROOT, build

# The name, the guesses, the answers, and whether they have weights.
Game = tuple[str, list[str], list[str], bool]
SAMPLE = 20
# A default run proves the best for fewer answers than these.
ANSWERS = (900, 1500)
MOST_GUESSES = 6000


def games(args: argparse.Namespace, rng: random.Random) -> Iterator[Game]:
    guesses = (ROOT / "data/nyt/guesses.txt").read_text().split()
    answers = (ROOT / "data/classic/answers.txt").read_text().split()
    sources = [("NYT", guesses, answers)]
    for path, length in args.dictionary:
        words = Path(path).read_text(encoding="utf-8").split()
        words = [w for w in words if len(w) == int(length) and w.isalpha() and w.islower()]
        sources.append((f"{Path(path).name}, {length} letters", words, words))
    for number in range(args.games):
        for name, allowed, secrets in sources:
            secrets = rng.sample(secrets, min(len(secrets), rng.randint(*ANSWERS)))
            allowed = rng.sample(allowed, min(len(allowed), MOST_GUESSES))
            yield name, allowed, secrets, number % 2 == 1


def check(wordlab: Path, game: Game, folder: Path, rng: random.Random) -> str:
    name, guesses, answers, is_weighted = game
    by_word = {word: rng.lognormvariate(0, 1) for word in answers}
    weights = [f"{word} {weight:.4f}" for word, weight in by_word.items()]
    for file, lines in {"guesses": guesses, "answers": answers, "weights": weights}.items():
        (folder / file).write_text("\n".join(lines), encoding="utf-8")
    lists = "--guesses guesses --answers answers" + " --weights weights" * is_weighted

    def ask(options: str) -> dict[str, Any]:
        command = [str(wordlab), *options.split(), *lists.split(), "--json", "--quiet"]
        return dict(json.loads(subprocess.check_output(command, cwd=folder)))

    start = time.perf_counter()
    highlights = ask("rank-openers --format csv")["highlights"]
    cells = [name, str(len(answers)), "yes" if is_weighted else "no"]
    cells.append(f"{time.perf_counter() - start:.1f} s")
    for mode in ("", "--hard"):
        found = [h for h in highlights if h["role"] == "best" and h["hard"] == bool(mode)]
        best = ask(f"solve {mode} --out proofs")["openers"]
        if not found or not best or best[0]["average_guesses"] is None:
            cells.append("both find none" if not found and not best else "MISS: one finds none")
        elif (behind := found[0]["average_guesses"] - best[0]["average_guesses"]) > 1e-6:
            cells.append(f"MISS: {found[0]['word']} is {behind:.4f} behind {best[0]['word']}")
        else:
            cells.append("best")

    with (folder / "output/openers-by-guesses.csv").open(encoding="utf-8-sig") as ranking:
        rows = [row for row in csv.DictReader(ranking) if row["method"] == "estimate"]
    estimates = {row["word"]: float(row["average_guesses"]) for row in rng.sample(rows, SAMPLE)}
    (folder / "sample").write_text("\n".join(estimates), encoding="utf-8")
    solved = ask("solve --all --openers sample --out proofs")["openers"]
    errors = [estimates[o["word"]] - o["average_guesses"] for o in solved if o["average_guesses"]]
    cells.append(f"{statistics.fmean(e * e for e in errors) ** 0.5:.3f}" if errors else "")
    return f"| {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--dictionary", nargs=2, action="append", default=[], metavar=("FILE", "LENGTH")
    )
    parser.add_argument("--games", type=int, default=4, help="from each source of words")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()

    wordlab, rng = build(), random.Random(args.seed)
    print("| Words | Answers | Weights | Time | Normal mode | Hard mode | Error |")
    print("|---" * 7 + "|")
    for game in games(args, rng):
        with tempfile.TemporaryDirectory() as folder:
            print(check(wordlab, game, Path(folder), rng), flush=True)


if __name__ == "__main__":
    main()
