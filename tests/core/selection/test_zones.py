"""A time with a zone is shown and filtered by its own calendar day."""

import pytest

from brierly import score_forecasts
from records import report

EVENINGS = ["2026-03-31T21:30:00-05:00", "31 March 2026 9:30 pm EST", "2026-03-31T05:00:00+10:00"]


@pytest.mark.parametrize("moment", EVENINGS)
def test_a_forecast_keeps_its_own_day(moment):
    text = f"date,p,outcome,resolution date\n{moment},0.6,0,2026-03-31\n2026-03-02,0.7,1,2026-03-31"
    result = report(text, since="2026-03-31", as_of="2026-03-31")
    assert (result["n"], result["costliest"][0]["date"], result["periods"][0]["name"]) == (
        1,
        "2026-03-31",
        "2026-03-31",
    )


def test_the_zone_may_stand_in_a_column_of_times():
    text = "date,time,p,outcome\n2026-03-31,21:30 -05:00,0.6,0\n2026-04-01,08:00 -05:00,0.7,1"
    assert report(text, as_of="2026-03-31")["n"] == 1


def test_an_evening_forecast_does_not_meet_the_next_day_s_price():
    texts = {
        "own.csv": f"question,date,p,outcome\nRain,{EVENINGS[0]},0.6,1\nSnow,{EVENINGS[0]},0.2,0",
        "Kalshi.csv": "question,date,price\n"
        + "".join(f"{name},2026-03-31,0.5\n{name},2026-04-01,0.9\n" for name in ("Rain", "Snow")),
    }
    assert score_forecasts(texts=texts)["markets"][0]["brier"] == 0.25
