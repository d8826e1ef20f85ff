"""Hints, reviews and stages."""

import pytest
from conftest import ENDLESS

import taquin

NEAR = "1 2 3/4 5 6/0 7 8"
DEEP = "8 6 7/2 5 4/3 0 1"


def test_a_quick_hint_has_one_best_move():
    assert taquin.hint("0 3/2 1").best == ["L", "U"]
    assert taquin.hint("0 3/2 1", quick=True).best in (["L"], ["U"])


def test_a_coach_agrees_with_breadth_first_search(distances):
    coach = taquin.Coach()
    for board in list(distances)[::7]:
        hint = coach.hint(board)
        assert (hint.length, hint.best) == (distances[board], taquin.hint(board).best)
    assert coach.hint(NEAR).moves == "LL"


def test_following_a_coach_without_a_proof_always_gets_nearer():
    coach, board = taquin.Coach(node_limit=1000, memory="16M"), ENDLESS["board"]
    lengths = []
    while (hint := coach.hint(board, quick=True)).best:
        assert hint.length < min(lengths, default=1000)
        lengths.append(hint.length)
        board = taquin.apply(board, hint.best[0])
    assert board == hint.goal


def test_analyze_and_shorten():
    analysis = taquin.analyze(NEAR, "DULL")
    assert (analysis.solved, analysis.length, analysis.best_length, analysis.mistakes) == (True, 4, 2, [1])
    assert (analysis.details[0].played, analysis.details[0].lost) == ("D", 2)
    assert taquin.shorten(NEAR, list("DULL")).moves == "LL"
    assert taquin.solve("4 1 3/7 2 6/0 5 8", known_solution="DUDDLUUL", node_limit=0).length <= 8
    with pytest.raises(taquin.InputError):
        taquin.shorten(NEAR, "DU")


def test_a_detour_has_its_shorter_line():
    moves = "DULL"
    [detour] = taquin.analyze(NEAR, moves).detours
    assert taquin.verify(NEAR, moves[: detour.from_ - 1] + detour.better + moves[detour.to :]).length == 4 - detour.lost
    assert "from" in detour.to_dict()


def test_many_solves_from_records_or_from_lists(tmp_path):
    boards, moves = [NEAR, "1 2 3/4 5 6/7 0 8", "2 1 3/4 5 6/7 0 8", NEAR], ["DULL", "RLL", "L", "LLL"]
    file = tmp_path / "solves.csv"
    file.write_text("scramble,solution\n" + "".join(map("{},{}\n".format, boards, moves)))
    for solves in ([file], [boards, moves], ["\n".join(boards), "\r\n".join(["# Monday", *moves, "", ""])]):
        reviews = taquin.analyze_many(*solves)
        assert [review.status for review in reviews] == ["optimal", "optimal", "unsolvable", "error"]
        assert [(review.length, review.best_length) for review in reviews if review] == [(4, 2), (3, 1)]
        assert [answer.moves for answer in taquin.shorten_many(*solves)] == ["LL", "L", None, None]
        assert [check.solved for check in taquin.verify_many(*solves)] == [True, True, False, False]
    assert [review.line for review in taquin.analyze_many(boards, moves) if not review] == [3, 4]
    assert taquin.analyze(f'{{"board": "{NEAR}", "moves": "DULL"}}').length == 4
    with pytest.raises(taquin.InputError, match="solve_many"):
        taquin.analyze(boards, moves)


def test_stages_make_up_the_solution_and_keep_what_is_placed():
    answer = taquin.solve(DEEP, stages="rows")
    assert "".join(stage.moves for stage in answer.stages) == answer.moves
    assert answer.lower_bound <= 31 <= answer.length
    board = answer.board
    for stage in answer.stages:
        board = taquin.apply(board, stage.moves)
        assert taquin.verify(board, "", goal=stage.goal)
    assert answer.stages[0].length == taquin.solve(DEEP, goal="top-row").length
    assert taquin.solve_many([DEEP], stages="rows")[0].stages == answer.stages


def test_a_method_of_ones_own(tmp_path):
    goals = ["1 ? ?/4 ? ?/7 ? ?", "1 2 3/4 5 6/7 8 0"]
    (tmp_path / "method.txt").write_text("\n".join(goals))
    for method in (goals, [taquin.Board(goal).rows for goal in goals], tmp_path / "method.txt"):
        assert [stage.goal for stage in taquin.solve(DEEP, stages=method).stages] == goals
    with pytest.raises(taquin.InputError, match="stages"):
        taquin.solve(DEEP, stages="columns first")


def test_hints_splits_and_scrambles_by_stage():
    board = taquin.scramble(size=4, stages="rows", solved=1, seed=1)
    assert board.startswith("1 2 3 4/")
    answer, hint = taquin.solve(board, stages="rows"), taquin.Coach(stages="rows").hint(board)
    assert (hint.stage, hint.done, hint.length) == ("row 2", 1, answer.stages[1].length)
    there_and_back = answer.moves[0] + answer.moves[0].translate(str.maketrans("UDLR", "DURL"))
    [review] = taquin.analyze_many([board], [there_and_back + answer.moves], stages="rows")
    assert [split.played - split.best for split in review.splits] == [0, 2, 0, 0, 0]
    assert review == taquin.analyze(board, there_and_back + answer.moves, stages="rows")
