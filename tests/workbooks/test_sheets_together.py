"""The sheets of a workbook count as files where they complete each other."""

import io

import openpyxl
import pytest

from records import report
from sample_files import metaculus_zip
from twelve import is_right, written

WHOLE = written("{label},2026-02-01,{p},{y}", "question,date,p,outcome")
PRICES = written("{label},2026-01-20,{price}", "question,date,price")


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.active.append(["Notes on my forecasts"])
    for name, text in sheets.items():
        sheet = book.create_sheet(name)
        for line in text.split("\n"):
            sheet.append(line.split(","))
    book.save(file := io.BytesIO())
    return file.getvalue()


def test_forecasts_answers_and_prices_on_a_sheet_each():
    mine, key = written("{label},2026-02-01,{p}", "question,date,p"), written("{label},{yn}", "question,outcome")
    result = report(workbook(Mine=mine, Key=key, Kalshi=PRICES))
    assert is_right(result, with_market=True)
    assert [one["kind"] for one in result["reading"]["files"]] == ["unused", "forecasts", "answers", "prices"]


def test_a_whole_record_is_not_refused_for_another_sheet_s_sake():
    unclear = written("{label},{y},{odd:1|0}", "question,outcome,result")
    assert is_right(report(workbook(Mine=WHOLE, Kalshi=PRICES, Scratch=unclear)))


def test_several_metaculus_exports_are_stacked():
    result = report({"one.zip": metaculus_zip(), "again.zip": metaculus_zip()})
    assert (result["given"], result["questions"], result["repeats"]) == (8, 4, "time-weighted")
    assert result["brier"] == pytest.approx(0.125)
