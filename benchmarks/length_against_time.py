"""Plots the mean length of taquin's solutions against the time limit. Needs matplotlib.

    python benchmarks/length_against_time.py boards.txt 10x10 20x20

A board file has one board a line, for the standard goal. If each line ends in `# N`, the mean of those lengths is
drawn as the reference. A size stands for uniform boards from `taquin scramble --seed 1`.
"""

import argparse
import json
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path
from statistics import mean

from matplotlib import rc_context
from matplotlib.figure import Figure

ROOT = Path(__file__).resolve().parent.parent
PANELS_IN_A_ROW = 3


@dataclass
class Curve:
    name: str
    reference: float | None
    lengths: list[float]


def output_of(command: list[str], text: str = "") -> list[str]:
    return subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=True).stdout.splitlines()


def read_boards(taquin: str, source: str, count: int) -> list[str]:
    if re.fullmatch(r"\d+x\d+", source):
        return output_of([taquin, "scramble", "--size", source, "--count", str(count), "--seed", "1"])
    lines = Path(source).read_text(encoding="utf-8-sig").splitlines()
    return [line for line in lines if line.partition("#")[0].strip()][:count]


def measure(taquin: str, source: str, count: int, limits: list[float]) -> Curve:
    boards = read_boards(taquin, source, count)
    known = [int(found[1]) for board in boards if (found := re.search(r"#\s*(\d+)", board))]
    curve = Curve(Path(source).stem, mean(known) if len(known) == len(boards) else None, [])
    for limit in limits:
        # One process a board, so that each board has all the cores.
        command = [taquin, "solve", "--json", "--time-limit", str(limit)]
        curve.lengths.append(mean(json.loads(output_of(command, board)[0])["length"] for board in boards))
        print(f"{curve.name}: {limit} s, {curve.lengths[-1]:.1f} moves, reference {curve.reference}", flush=True)
    return curve


def plot(curves: list[Curve], limits: list[float], output: Path) -> None:
    columns = min(len(curves), PANELS_IN_A_ROW)
    rows = -(-len(curves) // columns)
    figure = Figure(figsize=(3.2 * columns, 2.5 * rows), layout="constrained")
    for number, curve in enumerate(curves, 1):
        panel = figure.add_subplot(rows, columns, number)
        panel.plot(limits, curve.lengths, marker="o", label="taquin")
        if curve.reference is not None:
            panel.axhline(curve.reference, color="grey", linestyle="--", label="reference")
            panel.legend(frameon=False)
        panel.set(title=curve.name, xscale="log")
        panel.set_xticks(limits, [f"{limit:g}" for limit in limits])
        panel.minorticks_off()
        panel.yaxis.set_major_formatter("{x:,.10g}")
        panel.spines[["top", "right"]].set_visible(False)
    figure.supxlabel("Time limit (s)")
    figure.supylabel("Mean length (moves)")
    output.parent.mkdir(parents=True, exist_ok=True)
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "taquin"}):
        figure.savefig(output, metadata={"Date": None})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sources", nargs="+", metavar="FILE|SIZE")
    parser.add_argument("--taquin", default=str(ROOT / "target/release/taquin"), help="the program to run")
    parser.add_argument("--boards", type=int, default=4, help="how many boards to take from each source")
    parser.add_argument("--limits", type=float, nargs="+", default=[0.03, 0.1, 0.3, 1, 3], help="in seconds")
    parser.add_argument("--output", type=Path, default=Path("length-against-time.svg"))
    arguments = parser.parse_args()
    curves = [measure(arguments.taquin, source, arguments.boards, arguments.limits) for source in arguments.sources]
    plot(curves, arguments.limits, arguments.output)


if __name__ == "__main__":
    main()
