import pytest

import taquin

WALLED = "1 2 3/4 5 6/= 0 8"

# A tree of corridors: tiles pass each other only at its junctions, with the blanks' help.
CORRIDORS, SORTED = "5 4 3 2 1/= 6 = 7 =/= 0 = 0 =/= 0 = 0 =", "1 2 3 4 5/= 6 = 7 =/= 0 = 0 =/= 0 = 0 ="


def test_walls_in_text_and_in_lists():
    rows = [[1, 2, 3], [4, 5, 6], ["=", 0, 8]]
    answer = taquin.solve(rows)
    assert (answer.board, answer.goal, answer.moves) == (WALLED, "1 2 3/4 5 6/= 8 0", "L")
    assert (answer.board.rows, list(answer.steps())) == (rows, [answer.goal])
    assert "<svg" in answer._repr_svg_()
    assert taquin.hint(WALLED).best == ["L"]
    assert taquin.verify(WALLED, "R").illegal_move == 1
    assert taquin.label([WALLED, answer.goal]).distance.tolist() == [1, 0]
    seen = []
    taquin.solve(WALLED, heuristic=lambda tiles: seen.append(tiles) or 0)
    assert (1, 2, 3, 4, 5, 6, "=", 0, 8) in seen


def test_a_scramble_keeps_the_walls():
    goal = "1 2 3/4 5 6/= 8 0"
    assert all(taquin.verify(board, goal=goal) for board in taquin.scramble(goal=goal, count=10, seed=1))
    with pytest.raises(taquin.InputError, match="walls"):
        taquin.scramble(goal=goal, array=True)


def test_a_partial_goal_is_the_nearest_board_that_meets_it(distances):
    start = max(distances, key=distances.get)
    meeting = [board for board in distances if board.startswith("1 2 3/")]
    nearest = min(taquin.solve(start, goal=board).length for board in meeting)
    for goal in ("top-row", "1 2 3/? ? ?", [[1, 2, 3], ["?", "?", "?"]]):
        answer = taquin.solve(start, goal=goal)
        assert (answer.status, answer.length, answer.goal.rows[1]) == ("optimal", nearest, ["?", "?", "?"])
    assert "<svg" in answer.goal._repr_svg_()
    assert answer.moves_in("numbers")


def test_an_unsolvable_board_has_remedies():
    with pytest.raises(taquin.UnsolvableError) as caught:
        taquin.solve("2 1/3 0")
    assert {"kind": "swap", "cells": [[0, 0], [0, 1]], "tiles": [2, 1]} in caught.value.remedies
    assert taquin.solve_many(["2 1/3 0"])[0].remedies == caught.value.remedies


def test_only_a_proof_makes_a_board_with_several_blanks_solvable():
    assert taquin.verify(CORRIDORS, "", goal=SORTED).solvable is None
    with pytest.raises(taquin.LimitError):
        taquin.verify(CORRIDORS, goal=SORTED, node_limit=1)
    assert taquin.verify(SORTED, "", goal=SORTED).solvable is True
    assert taquin.verify(WALLED, "").solvable is True


def test_a_limit_may_come_before_anything_is_known():
    board, goal = CORRIDORS, SORTED
    with pytest.raises(taquin.LimitError) as caught:
        taquin.solve(board, goal=goal, node_limit=1)
    assert caught.value.stopped_by == "nodes"
    unknown, solved = taquin.solve_many([board, goal], goal=goal, node_limit=1)
    assert (unknown.status, unknown.stopped_by, solved.length) == ("unknown", "nodes", 0)
