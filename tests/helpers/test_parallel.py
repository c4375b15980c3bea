from isl_helpers import parallel_map


def test_parallel_map_keeps_order():
    assert parallel_map(abs, range(0, -9, -1), "Working") == list(range(9))
