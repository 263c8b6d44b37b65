#!/usr/bin/env python3
"""Says how near `vfsheet balance` comes to the prices of each sheet, beside a straight line through the bare values.

Usage: prices.py BINARY SHEET... It needs `pip install numpy`. The line has a constant for each arm, and is fitted to
the sheet's other units.
"""

import json
import statistics
import subprocess
import sys
from typing import Any

import numpy as np

VALUES = ("fire", "melee", "tenacity")
ARMS = ("infantry", "cavalry", "artillery")


def units(binary: str, command: str, sheet: str) -> list[dict[str, Any]]:
    return list(json.loads(subprocess.check_output([binary, command, sheet, "--format", "json"]))["units"])


def by_a_line(rows: list[dict[str, Any]]) -> list[float]:
    values = np.array([[row[it] or 0 for it in VALUES] + [row["arm"] == it for it in ARMS] for row in rows])
    points = np.array([row["points"] for row in rows])
    fits = (np.linalg.lstsq(np.delete(values, at, 0), np.delete(points, at))[0] for at in range(len(rows)))
    return [float(row @ fit) for row, fit in zip(values, fits, strict=True)]


def missed_by(guesses: list[float], points: list[int]) -> str:
    errors = [abs(guess - price) / price for guess, price in zip(guesses, points, strict=True)]
    return f"median {statistics.median(errors):.1%}, worst {max(errors):.0%}"


def main(binary: str, *sheets: str) -> None:
    for sheet in sheets:
        priced = units(binary, "balance", sheet)
        points, held = [unit["points"] for unit in priced], sum(unit["verdict"] == "fair" for unit in priced)
        print(f"{sheet}: {held} of {len(priced)} units lie in their range")
        print(f"  balance: {missed_by([unit['fair'] for unit in priced], points)}")
        if len(priced) > len(VALUES + ARMS):
            print(f"  a line:  {missed_by(by_a_line(units(binary, 'compile', sheet)), points)}")


if __name__ == "__main__":
    main(*sys.argv[1:])
