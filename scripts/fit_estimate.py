#!/usr/bin/env python3
"""Refits the constants of src/ranking/estimate.rs, and prints each game's error in guesses.

A game is a folder with guesses.txt, answers.txt, truth.csv (word,average) and perhaps weights.txt.
If only some solved openers stand for the whole list, sample.txt names them.
"""

import argparse
import csv
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from common import build

Floats = NDArray[np.float64]

NAMES = ["CROWDING", "CROWDING_BY_GREENS", "CROWDING_BY_YELLOWS", "CROWDING_BY_LENGTH"]
NAMES += ["PACE", "PACE_BY_YELLOWS", "PACE_BY_EVENNESS", "PACE_BY_GUESSES"]
NAMES += ["SKEW", "SKEW_BY_HEAVIEST"]
START = [-4.0, 4.0, 2.0, -3.0, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0]
# Calibration mends an error that a game's openers share, but not their order, least of all the
# best's. So what they do not share counts again, this many times.
SAMPLE_STRESS, BEST_STRESS = 1.2, 1.8
BEST = 30


class Game:
    """The solved openers of one game, and their buckets."""

    def __init__(self, folder: Path, binary: Path) -> None:
        with tempfile.TemporaryDirectory() as out:
            lists = [f"--{name}={folder / name}.txt" for name in ("guesses", "answers")]
            subprocess.run(
                [binary, "matrix", *lists, "--out", out], check=True, capture_output=True
            )
            matrix = np.load(Path(out, "matrix.npy"))
            guesses, answers = (words(Path(out, f"matrix-{n}.txt")) for n in ("guesses", "answers"))
        cells = words(folder / "weights.txt")
        given = dict(zip(cells[::2], cells[1::2], strict=True))
        weights = np.array([float(given[answer]) if given else 1.0 for answer in answers])
        weights /= weights.sum()
        with (folder / "truth.csv").open(encoding="utf-8") as file:
            truth = {row["word"]: row["average"] for row in csv.DictReader(file) if row["average"]}
        self.truth = np.array([float(average) for average in truth.values()])
        self.in_sample = np.isin(list(truth), words(folder / "sample.txt") or list(truth))

        length, rows = len(answers[0]), {guess: row for row, guess in enumerate(guesses)}
        buckets = []
        for opener, word in enumerate(truth):
            codes, of_answer = np.unique(matrix[rows[word]], return_inverse=True)
            heaviest = np.zeros(len(codes))
            np.maximum.at(heaviest, of_answer, weights)
            sums = [np.bincount(of_answer, weights**power) for power in (1, 31 / 32)]
            found = np.column_stack([np.full(len(codes), opener), codes, heaviest, *sums])
            buckets.append(found[(heaviest > 0) & (codes < 3**length - 1)])
        self.opener, code, self.heaviest, self.weight, powers = np.vstack(buckets).T
        self.size = self.weight * (powers / self.weight) ** 32
        self.skew = np.sqrt(np.maximum(1 - self.weight / self.heaviest / self.size, 0))

        tiles = code[:, None] // 3 ** np.arange(length) % 3
        self.greens, self.yellows = (tiles == 2).mean(axis=1), (tiles == 1).mean(axis=1)
        holders = Counter(letter for answer in answers for letter in set(answer))
        shares = np.array(list(holders.values())) / len(answers)
        self.evenness = np.sort(shares * (1 - shares))[-8:].sum()
        self.log_length, self.log_guesses = np.log(length / 5), np.log(len(guesses))

    def estimates(self, constants: Floats) -> Floats:
        c = constants
        crowding = np.exp(c[0] + c[1] * self.greens + c[2] * self.yellows + c[3] * self.log_length)
        pace = np.exp(c[4] + c[5] * self.yellows + c[6] * self.evenness + c[7] * self.log_guesses)
        by_skew = 1 + self.skew * (c[8] + c[9] * self.heaviest / self.weight)
        excess = np.maximum(self.size - 2, 0) * by_skew
        costs = self.weight * (2 + pace * np.log1p(crowding * excess)) - self.heaviest
        return np.asarray(1 + np.bincount(self.opener.astype(int), costs, len(self.truth)), float)

    def misfit(self, constants: Floats) -> Floats:
        errors = self.estimates(constants) - self.truth
        sample, best = errors[self.in_sample], errors[np.argsort(self.truth)[:BEST]]
        parts = [
            sample,
            SAMPLE_STRESS * (sample - sample.mean()),
            BEST_STRESS * (best - best.mean()),
        ]
        return np.concatenate([part / np.sqrt(part.size) for part in parts])


def words(path: Path) -> list[str]:
    return path.read_text(encoding="utf-8").split() if path.exists() else []


def fit(games: list[Game]) -> Floats:
    """Least squares, by Gauss-Newton steps of limited length."""

    def misfit(constants: Floats) -> Floats:
        return np.concatenate([game.misfit(constants) for game in games])

    constants = np.array(START)
    for _ in range(15):
        here = misfit(constants)
        slopes = [(misfit(constants + nudge) - here) / 1e-6 for nudge in 1e-6 * np.eye(len(START))]
        step = np.linalg.lstsq(np.transpose(slopes), -here)[0]
        constants += step / max(1, abs(step).max())
    return constants.round(3)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="+", type=Path, help="the games to fit")
    parser.add_argument("--held-out", nargs="+", type=Path, default=[], help="games only to test")
    options, binary = parser.parse_args(), build()
    games = {folder: Game(folder, binary) for folder in options.games + options.held_out}
    constants = fit([games[folder] for folder in options.games])
    for name, value in zip(NAMES, constants, strict=True):
        print(f"const {name}: f64 = {value};")
    print("game,use,root_mean_square_error,depth_of_best_solved")
    for folder, game in games.items():
        estimates = game.estimates(constants)
        error = np.sqrt(np.mean((estimates - game.truth)[game.in_sample] ** 2))
        depth = np.sum(estimates <= estimates[game.truth == game.truth.min()].min())
        use = "fitted" if folder in options.games else "held out"
        print(f"{folder.name},{use},{error:.4f},{depth}")


if __name__ == "__main__":
    main()
