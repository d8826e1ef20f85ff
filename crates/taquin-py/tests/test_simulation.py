import pytest

from simulation import HEAD_START, Costs, simulate, total

UNEVEN = [[1.0, 2.0, 50.0], [0.5, 7.0, 30.0, 4000.0]]
FREE = Costs(unit=0, round_trip=0, task=0)


def test_one_core_does_all_the_work_exactly_once():
    assert simulate(UNEVEN, 1, FREE) == pytest.approx(total(UNEVEN))


def test_the_dealer_spreads_one_huge_unit_over_all_cores():
    assert 12 < total(UNEVEN) / (simulate(UNEVEN, 16, FREE) - HEAD_START) < 16.01
