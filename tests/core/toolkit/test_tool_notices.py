"""What the small tools say about the way they took their arguments."""

import pytest

import brierly


@pytest.mark.parametrize(
    ("code", "call", "key", "value"),
    [
        ("read-as-decimal", lambda: brierly.convert_odds("2.5"), "probability", 0.4),
        ("other-format", lambda: brierly.convert_odds("40%", format="decimal"), "probability", 0.4),
        ("under-round", lambda: brierly.implied_probabilities(["54%", "36%"]), "normalized", [0.6, 0.4]),
        ("certain-prior", lambda: brierly.bayes_update("0%", [{"likelihood_ratio": 4}]), "posterior", 0),
        ("certain-forecast", lambda: brierly.combine_forecasts(["100%", "50%"]), "mean", 0.75),
    ],
)
def test_a_notice_comes_with_the_result(code, call, key, value):
    result = call()
    assert [notice["code"] for notice in result["notices"]] == [code]
    assert result[key] == pytest.approx(value)
