#!/usr/bin/env python3
"""Test update_history.py against a mock of the service on loopback."""

import json
import os
import subprocess
import sys
import tempfile
import threading
import unittest
from datetime import date, timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

from common import ROOT, build

WORDS = ["cigar", "rebut", "sissy", "humph", "awake"]
DAYS = [str(date.today() - timedelta(len(WORDS) - n)) for n in range(len(WORDS))]
ROWS = [f"{day},{word}" for day, word in zip(DAYS, WORDS, strict=True)]


class Service(HTTPServer):
    """Serves the true record of each day, unless `faults` has another status and body for it."""

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), Handler)
        self.asked: list[str] = []
        self.faults: dict[str, tuple[int, str]] = {}


class Handler(BaseHTTPRequestHandler):
    server: Service

    def do_GET(self) -> None:
        day = self.path.removeprefix("/").removesuffix(".json")
        self.server.asked.append(day)
        record = json.dumps({"solution": WORDS[DAYS.index(day)], "print_date": day})
        status, body = self.server.faults.get(day, (200, record))
        self.send_response(status)
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *_: object) -> None:
        """Keeps the requests out of the test's output."""


class Updating(unittest.TestCase):
    def setUp(self) -> None:
        self.service = self.enterContext(Service())
        threading.Thread(target=self.service.serve_forever, args=[0.01], daemon=True).start()
        self.addCleanup(self.service.shutdown)
        self.file = Path(self.enterContext(tempfile.TemporaryDirectory())) / "history.csv"

    def update(self) -> int:
        self.service.asked.clear()
        address = f"http://127.0.0.1:{self.service.server_port}"
        options = ["--service", address, "--since", DAYS[0], "--pause", "0"]
        command = [sys.executable, str(ROOT / "scripts/update_history.py"), str(self.file)]
        environment = {**os.environ, "no_proxy": "127.0.0.1"}
        done = subprocess.run([*command, *options], env=environment, capture_output=True)
        self.assertNotIn(b"Traceback", done.stderr)
        return done.returncode

    def rows(self) -> list[str]:
        return self.file.read_text("utf-8").splitlines()[1:]

    def test_a_new_file_gets_every_day_before_today_and_wordlab_reads_it(self) -> None:
        self.assertEqual((self.update(), self.service.asked, self.rows()), (0, DAYS, ROWS))
        self.assertEqual((self.update(), self.service.asked), (0, []))
        command = [str(build()), "suggest", "crane:bbggb", "--history", str(self.file)]
        self.assertIn(f"5 days up to {DAYS[-1]}", subprocess.check_output(command, text=True))

    def test_only_missing_days_are_asked_for(self) -> None:
        self.file.write_bytes(f"\ufeffDate,Word\r\n{ROWS[3]}\r\n{ROWS[0]}".encode())
        self.assertEqual((self.update(), self.service.asked), (0, [DAYS[1], DAYS[2], DAYS[4]]))
        self.assertEqual(sorted(self.rows()), ROWS)

    def test_a_bad_reply_costs_only_its_day_until_the_next_run(self) -> None:
        other_day = json.dumps({"solution": "blush", "print_date": DAYS[0]})
        no_word = json.dumps({"solution": "=1,2\n", "print_date": DAYS[1]})
        for fault in [(404, ""), (500, ""), (200, "<p>"), (200, other_day), (200, no_word)]:
            self.file.unlink(missing_ok=True)
            self.service.faults = {DAYS[1]: fault}
            self.assertEqual((self.update(), self.rows()), (1, [ROWS[0], *ROWS[2:]]))
        self.service.faults = {}
        self.assertEqual((self.update(), sorted(self.rows())), (0, ROWS))

    def test_it_stops_when_refused_or_when_the_service_is_down(self) -> None:
        self.service.faults = {DAYS[1]: (429, "")}
        self.assertEqual((self.update(), self.service.asked), (1, DAYS[:2]))
        self.service.faults = dict.fromkeys(DAYS, (503, ""))
        self.assertEqual((self.update(), self.service.asked, self.rows()), (1, DAYS[1:4], ROWS[:1]))

    def test_a_run_that_gets_no_day_leaves_no_file(self) -> None:
        self.service.faults = dict.fromkeys(DAYS, (403, ""))
        self.assertEqual((self.update(), self.file.exists()), (1, False))

    def test_a_file_in_another_form_is_left_alone(self) -> None:
        for text in ["cigar\nrebut\n", "date,word\n19/06/2021,cigar\n"]:
            self.file.write_text(text, "utf-8")
            self.assertEqual((self.update(), self.service.asked), (1, []))
            self.assertEqual(self.file.read_text("utf-8"), text)


if __name__ == "__main__":
    unittest.main()
