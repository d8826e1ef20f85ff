import functools
import pickle
import threading

import pytest
from conftest import ctrl_c_when

import taquin

BOARD = "4 1 3/7 2 6/0 5 8"
DEEP = "8 6 7/2 5 4/3 0 1"


def manhattan(tiles, width=3):
    places = ((divmod(cell, width), divmod(tile - 1, width)) for cell, tile in enumerate(tiles) if tile)
    return sum(abs(row - home_row) + abs(column - home_column) for (row, column), (home_row, home_column) in places)


def test_the_textbook_counts():
    solve = functools.partial(taquin.solve, "1 2 5/3 4 0/6 7 8", goal="blank-first", order="UDLR")
    breadth, depth = solve(algorithm="bfs"), solve(algorithm="dfs")
    assert (breadth.expanded, breadth.max_depth, breadth.found_by) == (10, 4, "bfs")
    assert (depth.expanded, depth.max_depth) == (181_437, 66_125)
    assert sum(breadth.branching_factor**level for level in range(4)) == pytest.approx(breadth.generated, rel=0.01)
    assert [round["bound"] for round in solve(algorithm="iddfs").iterations][-1] == 3


def test_a_beam_and_a_partition(tmp_path):
    assert taquin.solve(DEEP, algorithm="beam", width=500).found_by == "beam"
    file = tmp_path / "partition.txt"
    file.write_text("aaa\nabb\nbb.\n")
    assert [taquin.solve(DEEP, patterns=given).length for given in ("aaa/abb/bb.", file)] == [31, 31]
    with pytest.raises(taquin.InputError):
        taquin.solve(DEEP, patterns="aa/b.")


def test_a_trace_and_a_tree():
    trace = []
    answer = taquin.solve(BOARD, algorithm="astar", heuristic="manhattan", trace=trace.append, tree=True)
    assert len(trace) == answer.expanded
    assert (trace[0].board, trace[0].g, trace[0].h) == (BOARD, 0, 6)
    assert [node.depth for node in trace] == [node.g for node in trace]
    assert answer.tree.whole
    assert answer.tree.dot.startswith("digraph")
    assert "<svg" in answer.tree._repr_svg_()
    assert not taquin.solve(BOARD, algorithm="bfs", tree=3).tree.whole


def test_ones_own_heuristic_runs_on_the_callers_thread_and_proves_nothing():
    threads = set()

    def mine(tiles):
        threads.add(threading.current_thread())
        return manhattan(tiles)

    answer = taquin.solve(DEEP, heuristic=mine)
    assert (answer.length, answer.status, answer.found_by) == (31, "bounded", "astar")
    assert threads == {threading.current_thread()}
    greedy = taquin.solve(DEEP, heuristic=lambda tiles: 50 * manhattan(tiles))
    assert greedy.lower_bound <= 31 < greedy.length
    assert [answer.length for answer in taquin.solve_many([BOARD] * 5, heuristic=manhattan)] == [6] * 5


@pytest.mark.parametrize(
    ("options", "error"),
    [
        ({"heuristic": lambda _: 1 / 0}, ZeroDivisionError),
        ({"heuristic": lambda _: None}, TypeError),
        ({"heuristic": lambda _: -1}, taquin.InputError),
        ({"heuristic": lambda _: float("nan")}, taquin.InputError),
        ({"algorithm": "bfs", "trace": lambda _: {}["key"]}, KeyError),
        ({"algorithm": "bfs", "trace": "trace.jsonl"}, taquin.InputError),
    ],
)
def test_a_fault_in_a_callback_reaches_the_caller(options, error):
    with pytest.raises(error):
        taquin.solve(DEEP, **options)


def test_ctrl_c_stops_a_search_with_ones_own_heuristic():
    with ctrl_c_when(lambda _: True) as progress, pytest.raises(taquin.Interrupted) as caught:
        taquin.solve(taquin.scramble(seed=1), algorithm="ida", heuristic=lambda _: 0, progress=progress)
    assert caught.value.answers[0].stopped_by == "interrupt"


def test_apply_and_undo():
    assert taquin.apply(BOARD, "DDLUUL") == "1 2 3/4 5 6/7 8 0"
    assert taquin.apply("1 2 3/4 5 6/7 8 0", "DDLUUL", undo=True) == BOARD
    assert taquin.apply("standard", "DDLUUL", size=3, undo=True) == BOARD
    with pytest.raises(taquin.InputError, match="move 1"):
        taquin.apply(BOARD, "U")


def test_the_check_of_a_heuristic(distances):
    sound = taquin.check_heuristic(manhattan, size="3x2")
    assert (bool(sound), sound.complete, sound.boards) == (True, True, len(distances))

    def with_the_blank(tiles):
        return sum(tile != home for tile, home in zip(tiles, (1, 2, 3, 4, 5, 0), strict=True))

    faulty = taquin.check_heuristic(with_the_blank, size="3x2")
    assert (bool(faulty), faulty.overestimate.estimate, distances[faulty.overestimate.board]) == (False, 2, 1)
    assert taquin.apply(faulty.inconsistency.board, faulty.inconsistency.move) == faulty.inconsistency.next
    sampled = taquin.check_heuristic(lambda tiles: manhattan(tiles, 4), size="4x3", sample=100)
    assert (bool(sampled), sampled.complete) == (True, False)
    with pytest.raises(ZeroDivisionError):
        taquin.check_heuristic(lambda _: 1 / 0, size=2)


def test_a_comparison():
    comparison = taquin.compare([BOARD, "1 2 3/4 5 6/0 7 8"], ["bfs", "astar:hamming"])
    assert [(run.method, run.length) for run in comparison.runs[:2]] == [("bfs", 6), ("astar:hamming", 6)]
    assert all("astar:hamming" in text for text in (str(comparison), comparison.csv, comparison.svg))
    with pytest.raises(taquin.UnsolvableError, match="line 2"):
        taquin.compare([BOARD, "2 1/3 0"], "bfs")


def test_ones_own_heuristics_are_compared_under_the_optimal_length():
    heuristics = {"mine": manhattan, "wild": lambda tiles: 50 * manhattan(tiles)}
    comparison = taquin.compare([DEEP], ["astar:manhattan", "astar:mine", "astar:wild"], heuristics=heuristics)
    assert [run.length > 31 for run in comparison.runs] == [False, False, True]
    assert "\n31,astar:wild," in comparison.csv
    assert "astar:mine" in comparison.svg
    with pytest.raises(TypeError, match="needs a name"):
        taquin.compare([DEEP], [manhattan])
    with pytest.raises(ZeroDivisionError):
        taquin.compare([DEEP], "astar:mine", heuristics={"mine": lambda _: 1 / 0})


def test_partitions_are_compared(tmp_path):
    file = tmp_path / "partition.txt"
    file.write_text("aaa\naab\nbb.\n")
    taquin.build_tables(size=3, patterns=file)
    small, large = taquin.compare([DEEP], ["astar:patterns=aab/aab/cc.", f"astar:patterns={file}"]).runs
    assert small.length == large.length == 31
    assert small.expanded > large.expanded == taquin.solve(DEEP, algorithm="astar", patterns=file).expanded


def test_only_a_heuristic_that_was_checked_everywhere_proves(distances):
    factor = 1
    check = taquin.check_heuristic(lambda tiles: factor * manhattan(tiles), size="3x2")
    # What was checked is what searches, whatever becomes of the function.
    factor = 50
    answers = taquin.solve_many(list(distances), heuristic=check)
    assert [(answer.status, answer.length) for answer in answers] == [("optimal", it) for it in distances.values()]
    far = max(distances, key=distances.get)
    assert taquin.compare([far], "ida:mine", heuristics={"mine": check}).runs[0].status == "optimal"
    assert pickle.loads(pickle.dumps(check)) == check
    for other in ({"metric": "multi"}, {"goal": "4 5 3/1 2 0"}):
        with pytest.raises(taquin.InputError, match="another puzzle"):
            taquin.solve(far, heuristic=check, **other)
    with pytest.raises(taquin.InputError, match="another puzzle"):
        taquin.compare([far, DEEP], "ida:mine", heuristics={"mine": check})
    inadmissible = taquin.check_heuristic(lambda tiles: 2 * manhattan(tiles), size="3x2")
    sampled = taquin.check_heuristic(lambda tiles: manhattan(tiles, 4), size="4x3", sample=10)
    for unproved in (inadmissible, sampled):
        with pytest.raises(taquin.InputError, match="every board"):
            taquin.solve(far, heuristic=unproved)
