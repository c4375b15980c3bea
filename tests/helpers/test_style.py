from isl_helpers.plotting.style import format_number


def test_numbers_on_a_tie_format_equally_despite_rounding_error():
    assert format_number(7.57815 + 1e-15) == format_number(7.57815 - 1e-15)
    assert [format_number(x) for x in (-0.0, 1218487.3, 0.15784)] == ["0", "1218487", "0.15784"]
