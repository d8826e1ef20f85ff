"""These run on a real cluster of two worker processes."""

import json
import os
import time

import dask
import pytest
from conftest import ENDLESS, ctrl_c_when
from distributed import Client, LocalCluster
from relay import Relay

import taquin
import taquin.cluster
from common import local_cluster
from taquin.cluster import _coordinator, _worker

SMALL = {"memory": "16M"}

# Seconds after which a test that would otherwise hang gives up.
PATIENCE = 120


@pytest.fixture(scope="module")
def cluster(cache):
    # Dask would give up on a worker that is slow to restart.
    with dask.config.set({"distributed.deploy.lost-worker-timeout": PATIENCE}), local_cluster(2) as client:
        yield client


@pytest.fixture
def client(cluster):
    cluster.wait_for_workers(2)
    yield cluster
    cluster.run(set_search, None)


@pytest.fixture
def workers_alone(monkeypatch):
    """With no head start and no finder, only the units can find the solution and raise the bound."""
    monkeypatch.setattr(_coordinator, "HEAD_START", 0)
    monkeypatch.setattr(_coordinator, "_FINDERS_SHARE", 0)


@pytest.fixture(scope="module")
def unique(cache):
    """The answer to a 15-puzzle with one optimal solution, so that to overlook its unit is to be wrong."""
    answers = (taquin.solve(board, all=True, max_solutions=2, **SMALL) for board in taquin.scramble(count=50, seed=1))
    return next(answer for answer in answers if len(answer.solutions) == 1)


def set_search(task):
    _worker._TASKS["search"] = task or _worker._search


def stalling_at(bound):
    """A search that hands the units of one iteration back undone."""

    def search(given, unit):
        stalls = json.loads(unit)["content"]["bound"] == bound
        return _worker._search({**given, "time_limit": None, "node_limit": 0} if stalls else given, unit)

    return search


def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def is_idle(client):
    return not any(client.run(lambda dask_worker: len(dask_worker.active_keys)).values())


def test_a_batch_keeps_its_order_its_rules_and_its_refusals(client, distances):
    answers = taquin.cluster.solve_many(client, ["2 1/3 0", *distances, "oops"])
    assert [answer.length for answer in answers] == [None, *distances.values(), None]
    [answer] = taquin.cluster.solve_many(client, [[1, 2, 3, 0, 4, 5]], size="3x2", costs=iter([1, 1, 1, 10, 7]))
    assert answer.cost == 17
    assert taquin.cluster.solve_many(client, ["1 2 0/3 4 5"], goal="blank-first", metric="multi")[0].cost == 1
    assert taquin.cluster.solve_many(client, [ENDLESS["board"]], node_limit=100, **SMALL)[0].stopped_by == "nodes"
    [answer] = taquin.cluster.solve_many(client, '{"id": "a", "board": "1 2 3/0 4 5", "metric": "multi"}')
    assert (answer.id, answer.cost) == ("a", 1)
    assert taquin.cluster.solve_many(client, ["1 2 3/0 4 5"], stages="rows")[0].stages[-1].goal == "1 2 3/4 5 0"
    with pytest.raises(taquin.InputError, match="this process"):
        taquin.cluster.solve_many(client, ["1 2/0 3"], heuristic=taquin.check_heuristic(lambda _: 0, size=2))
    with pytest.raises(taquin.InputError, match="weight"):
        taquin.cluster.solve_many(client, ["1 2/0 3"], algorithm="bfs", weight=2)


def test_a_batch_outlasts_a_break_in_the_connection(client, distances):
    def blink_once(progress):
        if progress.done and not relay.cuts:
            relay.cut()
        elif through_relay.status == "connecting":
            relay.mend()

    with Relay(client.scheduler.address) as relay, Client(relay.address, set_as_default=False) as through_relay:
        answers = taquin.cluster.solve_many(through_relay, list(distances), progress=blink_once)
    assert (relay.cuts, relay.mends) == (1, 1)
    assert [answer.length for answer in answers] == list(distances.values())


def test_a_lost_scheduler_leaves_the_finished_answers(client, distances):
    def cut_for_good(progress):
        done.append(progress.done)
        if progress.done and not relay.cuts:
            relay.cut()

    done = []
    with (
        dask.config.set({"distributed.comm.timeouts.connect": "3s"}),
        Relay(client.scheduler.address) as relay,
        Client(relay.address, set_as_default=False) as through_relay,
        pytest.raises(taquin.ClusterError) as caught,
    ):
        taquin.cluster.solve_many(through_relay, list(distances), progress=cut_for_good)
    kept = [
        (answer.length, distance)
        for answer, distance in zip(caught.value.answers, distances.values(), strict=False)
        if answer
    ]
    assert 0 < done[-1] <= len(kept) < len(distances)
    assert all(length == distance for length, distance in kept)


def test_any_error_has_the_answers_behind_an_unfinished_board(client):
    def fail_at_the_end(progress):
        if progress.done == 2:
            raise KeyError

    boards = [ENDLESS["board"], "oops", "1 2/0 3", "1 0/3 2"]
    with pytest.raises(KeyError) as caught:
        taquin.cluster.solve_many(client, boards, optimal=True, progress=fail_at_the_end, **SMALL)
    found = [(answer.status, answer.moves) for answer in caught.value.answers]
    assert found == [("unknown", None), ("error", None), ("optimal", "L"), ("optimal", "U")]


@pytest.mark.parametrize("allowed_failures", [3, 0], ids=["Dask runs it again", "Dask gives it up"])
def test_a_worker_dies_holding_the_solution(client, workers_alone, unique, tmp_path, monkeypatch, allowed_failures):
    def die_once(given, unit):
        result = _worker._search(given, unit)
        if json.loads(result)["content"]["solution"] and not (tmp_path / "died").exists():
            (tmp_path / "died").touch()
            os.kill(os.getpid(), 9)
        return result

    monkeypatch.setattr(client.cluster.scheduler, "allowed_failures", allowed_failures)
    client.run(set_search, die_once)
    answer = taquin.cluster.solve(client, unique.board, **SMALL)
    assert (tmp_path / "died").exists()
    assert (answer.status, answer.moves) == ("optimal", unique.moves)


def test_units_that_are_cut_short_are_split_again(client, workers_alone, unique, tmp_path):
    def hurry(given, unit):
        result = _worker._search({**given, "time_limit": 0}, unit)
        if json.loads(result)["content"]["unfinished"]:
            (tmp_path / str(os.getpid())).touch()
        return result

    client.run(set_search, hurry)
    assert taquin.cluster.solve(client, unique.board, threads=2, **SMALL).moves == unique.moves
    assert any(tmp_path.iterdir())


def test_a_damaged_result_is_refused(client, workers_alone, unique):
    client.run(set_search, lambda *task: _worker._search(*task).replace('"generated":', '"generated":1'))
    with pytest.raises(taquin.ClusterError, match="damaged"):
        taquin.cluster.solve(client, unique.board, **SMALL)


def test_a_result_that_cannot_be_fetched_ends_the_wait(client, workers_alone, unique, monkeypatch):
    async def fail(*_arguments, **_options):
        raise OSError("connection reset")

    monkeypatch.setattr(client, "_gather", fail)
    with pytest.raises(taquin.ClusterError, match="connection reset"):
        taquin.cluster.solve(client, unique.board, time_limit=PATIENCE, **SMALL)


@pytest.mark.parametrize("call", ["solve", "solve_many"])
def test_an_adaptive_cluster_grows_and_is_then_let_go(workers_alone, unique, call):
    class GrownError(Exception):
        pass

    def until_grown(_):
        assert time.monotonic() < deadline
        if len(cluster.scheduler.workers) == 2:
            raise GrownError

    deadline = time.monotonic() + PATIENCE
    shape = {"n_workers": 0, "threads_per_worker": 1, "host": "127.0.0.1", "protocol": "tcp://"}
    with (
        LocalCluster(**shape, dashboard_address="127.0.0.1:0") as cluster,
        Client(cluster, set_as_default=False) as client,
    ):
        cluster.adapt(minimum=1, maximum=2, interval="100ms")
        client.wait_for_workers(1)
        client.run(
            set_search, lambda given, unit: _worker._search({**given, "time_limit": None, "node_limit": 0}, unit)
        )
        # A chunk with no result is sent again, so the batch, like the proof, lasts until the cluster has grown.
        client.run(lambda: _worker._TASKS.update(solve=lambda *_: time.sleep(0.1)))
        boards = [unique.board] * 5000 if call == "solve_many" else unique.board
        with pytest.raises(GrownError):
            getattr(taquin.cluster, call)(client, boards, progress=until_grown, **SMALL)
        eventually(lambda: not cluster.scheduler.tasks)


def test_a_finders_solution_spares_the_last_iteration(client, unique, monkeypatch):
    monkeypatch.setattr(_coordinator, "HEAD_START", 0)
    monkeypatch.setattr(_coordinator, "_FINDERS_SHARE", 1000)
    client.run(set_search, stalling_at(unique.length))
    answer = taquin.cluster.solve(client, unique.board, time_limit=PATIENCE, **SMALL)
    assert (answer.status, answer.moves) == ("optimal", unique.moves)


def test_a_proof_resumes_on_the_cluster_and_on_one_machine(client, workers_alone, unique, tmp_path):
    file, copy = tmp_path / "proof.json", tmp_path / "copy.json"
    client.run(set_search, stalling_at(unique.length))
    with ctrl_c_when(lambda now: now.lower_bound == unique.length) as progress, pytest.raises(taquin.Interrupted):
        taquin.cluster.solve(client, unique.board, checkpoint=file, progress=progress, **SMALL)
    client.run(set_search, None)
    copy.write_bytes(file.read_bytes())
    paused = taquin.cluster.solve(client, unique.board, checkpoint=file, time_limit=0, **SMALL)
    assert (paused.stopped_by, paused.lower_bound) == ("time", unique.length)
    assert taquin.cluster.solve(client, unique.board, checkpoint=file, **SMALL).moves == unique.moves
    assert taquin.solve(unique.board, checkpoint=copy, **SMALL).moves == unique.moves


def test_a_checkpoint_has_one_run_at_a_time(client, workers_alone, unique, tmp_path):
    def start_another(_):
        taquin.solve(unique.board, checkpoint=file, time_limit=0, **SMALL)

    file = tmp_path / "proof.json"
    client.run(set_search, stalling_at(unique.length))
    with pytest.raises(taquin.CheckpointError, match="in use") as caught:
        taquin.cluster.solve(client, unique.board, checkpoint=file, progress=start_another, **SMALL)
    # The traceback still holds the coordinator, but not its lock.
    resumed = taquin.solve(unique.board, checkpoint=file, time_limit=0, **SMALL)
    assert resumed.lower_bound >= caught.value.answers[0].lower_bound
    assert list(tmp_path.iterdir()) == [file]


def test_a_damaged_checkpoint_is_left_alone(client, unique, tmp_path):
    file = tmp_path / "proof.json"
    file.write_text("my notes")
    with pytest.raises(taquin.CheckpointError, match="damaged"):
        taquin.cluster.solve(client, unique.board, checkpoint=file)
    assert file.read_text() == "my notes"


def test_running_tasks_are_cancelled(client):
    eventually(lambda: is_idle(client))
    with ctrl_c_when(lambda _: not is_idle(client)) as progress, pytest.raises(taquin.Interrupted):
        taquin.cluster.solve_many(client, [ENDLESS["board"]] * 5, optimal=True, progress=progress, **SMALL)
    eventually(lambda: is_idle(client))


def test_a_worker_of_another_version_is_refused(client, workers_alone, unique):
    def pose_as(version):
        taquin.__version__ = version

    odd_one = next(iter(client.nthreads()))
    client.run(pose_as, "0.0.1", workers=[odd_one])
    try:
        with pytest.raises(taquin.ClusterError, match=f"{odd_one} has taquin 0.0.1"):
            taquin.cluster.solve(client, unique.board, **SMALL)
    finally:
        client.run(pose_as, taquin.__version__)


def test_workers_with_no_room_for_tables_say_so(client, workers_alone):
    with pytest.raises(taquin.LimitError, match="more memory"):
        taquin.cluster.solve(client, ENDLESS["board"], memory="1M", time_limit=PATIENCE)


@pytest.mark.parametrize("finders_share", [0, 1000])
@pytest.mark.parametrize(
    ("board", "rules"),
    [
        ("8 6 7/2 5 4/3 0 1", {"costs": [5, 9, 2, 40, 1, 1, 7, 3]}),
        ("8 6 7/2 5 4/3 0 1", {"metric": "multi"}),
        ("8 6 7/2 5 4/3 0 1", {"goal": "fringe"}),
        ("0 7 6/5 0 4/3 2 1", {"goal": "1 2 3/4 5 6/7 0 0"}),
    ],
)
def test_other_rules_are_proved_in_units(client, monkeypatch, board, rules, finders_share):
    monkeypatch.setattr(_coordinator, "HEAD_START", 0)
    monkeypatch.setattr(_coordinator, "_FINDERS_SHARE", finders_share)
    answer = taquin.cluster.solve(client, board, time_limit=PATIENCE, **rules, **SMALL)
    assert (answer.status, answer.cost) == ("optimal", taquin.solve(board, algorithm="dijkstra", **rules).cost)


def test_a_puzzle_that_is_too_large_to_split_is_refused(client):
    with pytest.raises(taquin.InputError, match="cells"):
        taquin.cluster.solve(client, taquin.scramble(size=7))


def test_the_workers_of_a_machine_build_each_table_once(client, tmp_path):
    def build(folder):
        usual, os.environ["TAQUIN_CACHE"] = os.environ["TAQUIN_CACHE"], folder
        seen = set()
        taquin.build_tables(threads=1, memory="64M", progress=lambda now: seen.add(now.table))
        os.environ["TAQUIN_CACHE"] = usual
        return seen - {None}

    first, second = client.run(build, str(tmp_path)).values()
    # Tables that take milliseconds are not stored, and each process builds its own.
    stored = {file.stem for file in tmp_path.iterdir()}
    assert stored & (first | second)
    assert not stored & first & second
    assert {file.suffix for file in tmp_path.iterdir()} == {".table"}
