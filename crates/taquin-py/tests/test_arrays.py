import numpy as np
import pytest
from conftest import ENDLESS, ctrl_c_when

import taquin


def test_an_array_holds_the_boards_of_the_list():
    boards = taquin.scramble(size=(4, 3), count=7, seed=2, array=True)
    assert boards.shape == (7, 3, 4)
    assert boards.tolist() == [board.rows for board in taquin.scramble(size=(4, 3), count=7, seed=2)]
    assert taquin.scramble(size=200, seed=1, array=True).max() == 39_999
    assert taquin.scramble(count=0, array=True).shape == (0, 4, 4)


@pytest.mark.parametrize("array", [False, True])
def test_more_scrambles_than_memory_holds_are_refused(array):
    with pytest.raises(taquin.LimitError, match="room for"):
        taquin.scramble(count=10**9, array=array, memory="8G")


def test_labels_agree_with_breadth_first_search(distances):
    solvable = np.array([board.rows for board in distances])
    swapped = np.choose(solvable, [0, 2, 1, 3, 4, 5])
    labels = taquin.label(np.concatenate([solvable, swapped]))
    assert labels.distance.tolist() == [*distances.values(), *[-1] * len(swapped)]
    assert labels.proved.all()
    assert not labels.best[len(solvable) :].any()
    for (board, distance), best in zip(distances.items(), labels.best, strict=False):
        after = (taquin.verify(board, move) for move in "UDLR")
        assert best.tolist() == [not it.illegal_move and distances[it.final] < distance for it in after]


def test_every_form_gets_the_same_labels(tmp_path):
    boards = taquin.scramble(size=3, count=6, seed=4)
    array = np.array([board.rows for board in boards])
    (tmp_path / "boards.txt").write_text("\n".join(boards))
    expected = [answer.length for answer in taquin.solve_many(boards)]
    for form in (boards, array.tolist(), array.astype(np.uint8), array.astype(float), tmp_path / "boards.txt"):
        assert taquin.label(form).distance.tolist() == expected
    assert taquin.label(np.asfortranarray(array.reshape(6, 9))).distance.tolist() == expected
    assert taquin.label(array - 1, blank=-1).distance.tolist() == expected


def test_labels_of_few_boards_or_none():
    assert taquin.label([]).best.shape == taquin.label(np.zeros((0, 3, 3), int)).best.shape == (0, 4)
    unsolvable = taquin.label(["2 1/3 0"])
    assert (unsolvable.distance.tolist(), unsolvable.proved.tolist()) == ([-1], [True])
    assert not taquin.label([ENDLESS["board"]], node_limit=100, memory="16M").proved[0]


@pytest.mark.parametrize(
    ("boards", "cause"),
    [
        (np.array([[1, 2, 3, 0], [1, 1, 3, 0]]), "index 1"),
        (np.array([[1, 2, 3, 0], [1, 2, 65_539, 0]]), "index 1"),
        (np.array([[1, 2, 3, -1]]), "index 0"),
        (["1 2/3 0", "1 2 3/4 5 0"], "index 1: it has another size"),
        (["1 2/3 0", "oops"], "index 1"),
        (np.arange(4), "shape"),
    ],
)
def test_a_bad_board_among_many_has_its_index(boards, cause):
    with pytest.raises(taquin.InputError, match=cause):
        taquin.label(boards)


@pytest.mark.parametrize("call", [taquin.label, taquin.verify, taquin.estimate, taquin.solve_many])
def test_no_number_wraps(call):
    boards = np.array([[[0, 1], [2, 2**64 - 1]]], np.uint64)
    if call is taquin.solve_many:
        assert call(boards, blank=-1)[0].status == "error"
    else:
        with pytest.raises(taquin.InputError, match=f"index 0: {2**64 - 1}"):
            call(boards, blank=-1)


def test_no_move_wraps_into_padding():
    with pytest.raises(taquin.InputError, match="too large"):
        taquin.score(["1 2/0 3"], np.array([[2, 2**64 - 1]], np.uint64), notation="actions")


def test_scores_agree_with_breadth_first_search(distances):
    boards = np.array([board.rows for board in distances])
    solutions = [taquin.solve(board, algorithm="greedy", heuristic="hamming").moves for board in distances]
    actions = np.full((len(boards), max(map(len, solutions))), -1)
    for row, moves in zip(actions, solutions, strict=True):
        row[: len(moves)] = ["UDLR".index(move) for move in moves]
    excess = [len(moves) - distance for moves, distance in zip(solutions, distances.values(), strict=True)]
    assert any(excess)
    forms = [(solutions, "tiles"), *((form, "actions") for form in (actions, actions.tolist(), actions.astype(float)))]
    for form, notation in forms:
        scores = taquin.score(boards, form, notation=notation)
        assert scores.solved.all()
        assert scores.proved.all()
        assert (scores.length.tolist(), scores.excess.tolist()) == (list(map(len, solutions)), excess)


def test_moves_that_fail_are_scored_and_not_refused():
    boards = ["1 2/0 3"] * 5 + ["2 1/0 3"]
    with pytest.warns(UserWarning, match="index 4"):
        scores = taquin.score(boards, ["LRL", "", "R", "LL", "I give up", "L"])
    assert scores.solved.tolist() == [True, False, False, False, False, False]
    assert scores.length.tolist() == [3, 0, -1, -1, -1, 1]
    assert scores.excess.tolist() == [2, -1, -1, -1, -1, -1]
    assert scores.distance.tolist() == [1, 1, 1, 1, 1, -1]
    assert taquin.score([], []).solved.shape == (0,)


@pytest.mark.parametrize("rules", [{}, {"metric": "multi"}, {"goal": "1 2 ?/? ? ?"}])
def test_random_play_scores_the_same_in_every_form(distances, rules):
    boards = [board for board, distance in distances.items() if distance < 4] * 100
    actions = np.random.default_rng(1).integers(4, size=(len(boards), 3))
    letters = ["".join("UDLR"[action] for action in row) for row in actions]
    checks = taquin.verify_many(boards, letters, **rules)
    assert {(check.solved, check.length) for check in checks} == {(True, 3), (False, 3), (False, None)}
    for form in (actions, actions.tolist(), letters):
        scores = taquin.score(boards, form, notation="actions", **rules)
        assert scores.length.tolist() == [check.length or -1 for check in checks]
        assert np.where(scores.solved, scores.distance + scores.excess, None).tolist() == [it.cost for it in checks]


def test_records_bring_their_solutions():
    records = "board,solution\n1 2/0 3,LRL\n1 0/3 2,U"
    assert taquin.score(records).excess.tolist() == [2, 0]
    assert taquin.score(records, ["L", None]).excess.tolist() == [0, -1]
    assert taquin.score(records, np.array([3, 1])).excess.tolist() == [0, -1]


def test_the_excess_is_in_the_rules_own_cost():
    assert taquin.score(["1 2 3/0 4 5"], ["LRLL"], metric="multi").excess.tolist() == [2]
    assert taquin.score(["1 2 3/0 4 5"], ["LRLL"], costs=[1, 1, 1, 10, 7]).excess.tolist() == [20]


def test_a_solution_that_beats_an_unproved_search_has_no_excess():
    good = taquin.solve(**ENDLESS, node_limit=300_000)
    scores = taquin.score([good.board], [good.moves], node_limit=0, memory="16M")
    assert (scores.excess[0], scores.distance[0], scores.proved[0]) == (0, good.length, False)


@pytest.mark.parametrize(
    ("solutions", "cause"),
    [
        (["L"], "2 boards, but moves for 1"),
        (np.array([[2], [0]]), "actions"),
        ([[2], [0]], "actions"),
        (None, "0 of the 2"),
        (np.ones((2, 1, 4)), "argmax"),
    ],
)
def test_solutions_that_are_a_slip_are_refused(solutions, cause):
    with pytest.raises(taquin.InputError, match=cause):
        taquin.score(["1 2/0 3", "1 0/3 2"], solutions)


def test_following_the_labels_solves_every_board(distances):
    boards = np.array([board.rows for board, distance in distances.items() if distance == 9])
    for _ in range(9):
        assert not taquin.verify(boards, [""] * len(boards)).any()
        actions = taquin.label(boards).best.argmax(axis=1)
        before, boards = boards, taquin.apply(boards, actions, notation="actions")
        assert (taquin.apply(boards, actions, notation="actions", undo=True) == before).all()
    assert (boards == [[1, 2, 3], [4, 5, 0]]).all()
    assert taquin.verify(before, actions, notation="actions").all()
    with pytest.raises(taquin.InputError, match="index 1: move 1"):
        taquin.apply(boards[:2], ["R", "L"])


def test_an_array_gets_what_each_of_its_boards_gets():
    boards = np.concatenate(
        [taquin.scramble(size=3, count=20, seed=3, array=True), [[[2, 1, 3], [4, 5, 6], [7, 8, 0]]]]
    )
    assert taquin.verify(boards).tolist() == [True] * 20 + [False]
    for heuristic in ("hamming", "linear-conflict", "patterns"):
        expected = [*(taquin.estimate(board, heuristic) for board in boards[:-1]), -1]
        assert taquin.estimate(boards, heuristic).tolist() == expected
        assert taquin.estimate(boards.reshape(-1, 9), heuristic, size=3).tolist() == expected
    assert taquin.estimate(boards[0], size=3) == taquin.estimate(boards[:1])[0]
    assert taquin.apply(boards[:0], []).shape == (0, 3, 3)
    boards[5, 0, 0] = 77
    with pytest.raises(taquin.InputError, match="index 5"):
        taquin.verify(boards)


def test_labelling_shows_progress_and_stops_on_ctrl_c():
    boards = [taquin.apply(taquin.scramble(size=5, distance=0), "R")] + [ENDLESS["board"]] * 3
    with ctrl_c_when(lambda now: now.done == 1 and now.total == 4) as progress, pytest.raises(taquin.Interrupted):
        taquin.label(boards, optimal=True, memory="16M", progress=progress)


def test_ranges_and_distinct_scrambles(distances):
    wanted = {board for board, distance in distances.items() if 3 <= distance <= 5}
    for span in ("3..5", (3, 5), range(3, 6)):
        assert set(taquin.scramble(size="3x2", distance=span, count=len(wanted), distinct=True, seed=1)) == wanted
    with pytest.raises(taquin.InputError):
        taquin.scramble(size="3x2", distance=(3, 5), count=len(wanted) + 1, distinct=True)
