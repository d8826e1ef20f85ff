import json
import shutil

import numpy as np
import pytest
from conftest import ENDLESS, ctrl_c_when

import taquin

DEEP = "7 8 0/6 5 4/1 2 3"


def test_lengths_agree_with_breadth_first_search(distances):
    answers = taquin.solve_many(list(distances))
    assert {answer.board: answer.length for answer in answers} == distances
    assert all(answer.status == "optimal" and taquin.verify(answer.board, answer.moves) for answer in answers)


def test_an_answer_has_the_json_fields():
    answer = taquin.solve("1 2 3/4 5 6/0 7 8")
    fields = json.loads(json.dumps(answer.to_dict()))
    assert " ".join(fields) == "status board goal moves length cost lower_bound generated expanded seconds"
    assert all(getattr(answer, name) == value for name, value in fields.items())
    assert (answer.moves_in("blank"), answer.moves_in("numbers")) == ("RR", "7 8")
    assert list(answer.steps()) == ["1 2 3/4 5 6/7 0 8", answer.goal]


def test_rules_reach_the_library():
    assert taquin.solve("1 0/2 3", goal="blank-first").moves == "R"
    assert taquin.solve([1, 2, 3, 4, 0, 5], size="3x2").moves == "L"
    assert taquin.solve("1 2/3 0", goal=np.array([[1, 2], [0, 3]])).moves == "R"
    assert taquin.solve("1 2 3/0 4 5", metric="multi").cost == 1
    assert taquin.solve("1 2 3/0 4 5", costs=np.array([1, 1, 1, 10, 7])).cost == 17


def test_limits_and_methods_reach_the_library():
    assert taquin.solve(**ENDLESS, time_limit=0.01).stopped_by == "time"
    assert taquin.solve(**ENDLESS, node_limit=1e3).stopped_by == "nodes"
    assert taquin.solve(DEEP, algorithm="greedy").stopped_by == "algorithm"
    informed, blind = (taquin.solve(DEEP, algorithm="astar", heuristic=name) for name in ("manhattan", "hamming"))
    assert informed.length == blind.length == 26
    assert 0 < informed.max_frontier < blind.max_frontier
    assert taquin.solve(DEEP, weight=5, heuristic="manhattan").expanded < informed.expanded


def test_all_solutions():
    answer = taquin.solve("0 3/2 1", all=True)
    assert (answer.solutions, answer.complete) == (["LURDLU", "ULDRUL"], True)
    assert taquin.solve("0 3/2 1", all=True, max_solutions=1).complete is False


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"goal": "spiral"}, "a goal is"),
        ({"size": 300}, "256"),
        ({"costs": [1, 2]}, "2 costs"),
        ({"costs": [-1] * 8}, "a cost"),
        ({"costs": "1,2"}, "a list"),
        ({"metric": "double"}, "double"),
        ({"time_limit": -1}, "time_limit"),
        ({"time_limit": float("nan")}, "time_limit"),
        ({"node_limit": 0.5}, "node_limit"),
        ({"optimal": True, "time_limit": 0}, "cannot be combined"),
        ({"threads": 0}, "threads"),
        ({"memory": 500}, "at least 1M"),
        ({"algorithm": "sma"}, "sma"),
        ({"algorithm": "bfs", "weight": 2}, "weight"),
        ({"progress": "yes"}, "progress"),
    ],
)
def test_a_bad_option_names_its_cause(options, cause):
    with pytest.raises(taquin.InputError, match=cause):
        taquin.solve(DEEP, **options)


def test_a_misspelt_option_is_not_ignored():
    with pytest.raises(TypeError, match="did you mean 'time_limit'"):
        taquin.solve(DEEP, timelimit=1)


def test_an_unsolvable_board_names_a_goal_that_fits():
    with pytest.raises(taquin.UnsolvableError, match="blank-first"):
        taquin.solve([1, 0, *range(2, 16)])


def test_a_bad_board_does_not_stop_a_batch(tmp_path):
    boards = ["1 2/0 3", "2 1/3 0", "1 2/3 oops", "1 1/3 0", "1 0/3 2"]
    file = tmp_path / "boards.txt"
    file.write_text("\r\n".join(boards), encoding="utf-16", newline="")
    for source in (boards, iter(boards), "\n".join(boards), file):
        answers = taquin.solve_many(source)
        assert [answer.status for answer in answers] == ["optimal", "unsolvable", "error", "error", "optimal"]
        assert [answer.moves for answer in answers] == ["L", None, None, None, "U"]
        assert [answer.line for answer in answers if not answer] == [2, 3, 4]


def test_a_batch_may_be_an_array_or_empty():
    assert [answer.moves for answer in taquin.solve_many(np.array([[[1, 2], [0, 3]], [[1, 0], [3, 2]]]))] == ["L", "U"]
    assert taquin.solve_many([]) == []


def test_hints_agree_with_breadth_first_search(distances):
    for board in list(distances)[::9]:
        legal = [move for move in "DLRU" if taquin.verify(board, move).illegal_move is None]
        closer = [move for move in legal if distances[after(board, move)] < distances[board]]
        assert taquin.hint(board).best == closer


def after(board, move):
    tiles = np.array(board.rows)
    blank = np.argwhere(tiles == 0)[0]
    source = tuple(blank + {"U": (1, 0), "D": (-1, 0), "L": (0, 1), "R": (0, -1)}[move])
    tiles[tuple(blank)], tiles[source] = tiles[source], 0
    return taquin.Board(tiles)


def test_heuristics():
    assert [taquin.estimate("2 3 1/4 5 0", name) for name in ("hamming", "manhattan", "linear-conflict")] == [3, 4, 6]
    assert taquin.estimate(DEEP) < taquin.estimate(DEEP, "patterns") <= 26


def test_scrambles(distances):
    boards = taquin.scramble(size=(3, 2), count=50, seed=7)
    assert set(boards) <= set(distances)
    assert boards[0] == taquin.scramble(size="3x2", seed=7)
    assert taquin.scramble() != taquin.scramble()
    assert {distances[board] for board in taquin.scramble(size="3x2", count=5, distance=13)} == {13}
    with pytest.raises(taquin.InputError, match="more than 21"):
        taquin.scramble(size="3x2", distance=22)
    with pytest.raises(taquin.LimitError):
        taquin.scramble(distance=78, node_limit=100)


def test_a_pack_rises_in_distance(distances):
    pack = taquin.scramble(size="3x2", distance="5,10..11", each=2, seed=1)
    assert [distances[board] for board in pack] == [5, 5, 10, 10, 11, 11]
    assert taquin.scramble(size="3x2", distance="5,10..11", each=2, seed=1, array=True).tolist() == [
        board.rows for board in pack
    ]
    with pytest.warns(UserWarning, match="more than 21 moves"):
        assert [distances[board] for board in taquin.scramble(size="3x2", distance=range(5, 26, 10), each=1)] == [5, 15]
    levels = taquin.scramble(size=4, walls=3, distance=8, count=3, seed=1)
    assert [(answer.board.count("="), answer.length) for answer in taquin.solve_many(levels)] == [(3, 8)] * 3
    assert len(taquin.render_many(levels)) > len(taquin.render_many(levels[:2]))


def test_verify():
    board = "1 2 3/4 5 6/0 7 8"
    assert taquin.verify(board)
    assert taquin.verify(board, [7, 8]).length == 2
    assert taquin.verify(board, "r2", notation="blank")
    assert not taquin.verify(board, "")
    assert taquin.verify(board, "LLL").illegal_move == 3
    assert not taquin.verify("2 1/3 0")
    with pytest.raises(taquin.InputError, match="move 2"):
        taquin.verify(board, "L?")


def test_ctrl_c_keeps_the_best_solution_and_the_checkpoint(tmp_path):
    file = tmp_path / "proof.json"
    with ctrl_c_when(lambda progress: progress.best_cost) as progress, pytest.raises(KeyboardInterrupt) as caught:
        taquin.solve(**ENDLESS, optimal=True, checkpoint=file, progress=progress)
    [answer] = caught.value.answers
    assert answer.stopped_by == "interrupt"
    assert taquin.verify(answer.board, answer.moves)
    assert taquin.solve(**ENDLESS, time_limit=0, checkpoint=file).lower_bound == answer.lower_bound
    with pytest.raises(taquin.CheckpointError, match="another puzzle"):
        taquin.solve(DEEP, checkpoint=file)


def test_ctrl_c_keeps_the_finished_part_of_a_batch():
    with ctrl_c_when(lambda progress: progress.done) as progress, pytest.raises(taquin.Interrupted) as caught:
        taquin.solve_many([DEEP] + [ENDLESS["board"]] * 9, optimal=True, memory="16M", progress=progress)
    assert [answer.status for answer in caught.value.answers] == ["optimal", "bounded"]


def test_ctrl_c_stops_a_table_that_is_being_built(tmp_path, monkeypatch):
    monkeypatch.setenv("TAQUIN_CACHE", str(tmp_path))
    with ctrl_c_when(lambda progress: progress.table) as progress, pytest.raises(taquin.Interrupted):
        taquin.build_tables(size=5, memory="1G", threads=1, progress=progress)


def test_an_error_in_a_callback_stops_the_search_and_keeps_the_answers():
    with pytest.raises(ZeroDivisionError) as caught:
        taquin.solve_many([DEEP, ENDLESS["board"]], optimal=True, memory="16M", progress=lambda now: 1 / (now.done - 1))
    assert caught.value.answers[0].length == 26


def test_a_progress_bar(capsys):
    taquin.solve(**ENDLESS, time_limit=0.01, progress=True)
    assert "%|" in capsys.readouterr().err


def test_tables_stay_loaded_until_they_are_unloaded(tmp_path, monkeypatch):
    def is_built():
        shutil.rmtree(tmp_path, ignore_errors=True)
        taquin.build_tables(size=4, memory="16M")
        return any(tmp_path.glob("*.table"))

    monkeypatch.setenv("TAQUIN_CACHE", str(tmp_path))
    assert [is_built(), is_built()] == [True, False]
    taquin.unload_tables()
    assert is_built()
