"""Binary inputs, made afresh so that none is committed. Each scores 0.125."""

import io
import zipfile

import openpyxl

FORECASTS = [("Schnee für Köln", 0.7, True), ("B", 0.2, False), ("C", 0.9, True), ("D", 0.4, True)]


def workbook(*sheet_names):
    book = openpyxl.Workbook()
    book.active.append(["Notes on my forecasts"])
    for name in sheet_names or ["Forecasts"]:
        sheet = book.create_sheet(name)
        for row in [("Question", "Probability", "Outcome"), *FORECASTS]:
            sheet.append(row)
            sheet.cell(sheet.max_row, 2).number_format = "0%"
    book.save(file := io.BytesIO())
    return file.getvalue()


def metaculus_zip():
    questions = ["Question ID,Question Title,Question Type,Resolution,Actual Close Time"]
    forecasts = ["Question ID,Forecaster Username,Start Time,End Time,Probability Yes"]
    for number, (title, probability, happened) in enumerate(FORECASTS, 100):
        questions.append(f"{number},{title},binary,{'yes' if happened else 'no'},2026-02-01 00:00:00+00:00")
        forecasts.append(f"{number},ada,2026-01-19 16:45:56.319217+00:00,,{probability}")
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("question_data.csv", "\n".join(questions))
        archive.writestr("forecast_data.csv", "\n".join(forecasts))
    return file.getvalue()


def german_csv(encoding):
    rows = [f"{title};{str(p).replace('.', ',')};{'WAHR' if y else 'FALSCH'}" for title, p, y in FORECASTS]
    return "\r\n".join(["Frage;Wahrscheinlichkeit;Ergebnis", *rows]).encode(encoding)
