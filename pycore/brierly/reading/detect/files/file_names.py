"""What the names of several files of forecasts stand for: the forecaster, the question, or nothing."""

import re
from collections.abc import Sequence
from dataclasses import replace

from brierly.base.phrases import listing, names
from brierly.base.remarks import Answer, Remarks
from brierly.model.arrays import renumber
from brierly.model.column import Column
from brierly.model.roles import NO_COLUMN, ROLES
from brierly.reading.detect.files.piece import FILE
from brierly.reading.detect.files.views import View
from brierly.reading.detect.forecasts import Planned
from brierly.reading.formats.naming import DAY_IN_A_NAME

_MAX_FILES_TO_OFFER_AS_OTHERS = 4
_WEEK_IN_A_NAME = re.compile(r"(?:week|wk|gw|matchday)[-_ ]?\d+", re.IGNORECASE)


def with_file_names(views: Sequence[View], plans: Sequence[Planned], remarks: Remarks) -> list[Planned]:
    """Return the plans with the file's name in the role that their tables lack.

    It stands for the question where the rows name people and no question, and otherwise for the forecaster.
    """
    held = {role for one in plans for role, columns in one.plan.roles.columns.items() if columns}
    role = "question" if "forecaster" in held and "question" not in held else "forecaster"
    is_one_file = sum(len(view.piece.files) for view in views) == 1
    is_the_question = any(
        one.plan.roles.one("question") == view.file_index for view, one in zip(views, plans, strict=True)
    )
    if is_one_file or is_the_question or any(one.plan.forecaster_count > 1 for one in plans):
        return list(plans)
    lacking = [
        at for at, one in enumerate(plans) if one.plan.roles.one(role) is None and role not in one.options.columns
    ]
    if not lacking:
        return list(plans)
    stems = [stem for at in lacking for stem in views[at].table.column(views[at].file_index).texts]
    are_a_hub_s = any(view.piece.file_column.undated for view in views)
    if role == "forecaster" and role not in held and not are_a_hub_s and (reason := _why_one_record(stems, plans)):
        text = f"{reason}, so they were taken as one forecaster’s record."
        remarks.notice("stacked", text, Answer("Score each file as a forecaster", {"forecaster": FILE}))
        return list(plans)
    answer = Answer("Score them as one forecaster’s" if role == "forecaster" else "Do not use them", {role: NO_COLUMN})
    text = f"The files’ names stand for the {ROLES[role].label.lower()}: {names(stems)}."
    remarks.notice("file-names", text, answer, *_other_contents(views))
    return [_with_role(one, role, views[at].file_index) if at in lacking else one for at, one in enumerate(plans)]


def _with_role(planned: Planned, role: str, index: int) -> Planned:
    others = {name: held for name, held in planned.plan.roles.columns.items() if name != role}
    roles = replace(planned.plan.roles, columns={**others, role: [index]})
    return replace(planned, plan=replace(planned.plan, roles=roles))


def _why_one_record(stems: Sequence[str], plans: Sequence[Planned]) -> str | None:
    if not _share_a_question(plans):
        return "The files have no question in common"
    undated = {_WEEK_IN_A_NAME.sub("*", DAY_IN_A_NAME.sub("*", stem)) for stem in stems}
    return "The files’ names differ only in their dates" if len(undated) == 1 < len(set(stems)) else None


def _share_a_question(plans: Sequence[Planned]) -> bool:
    """Return whether two files have a question in common, or might have, since one names none."""
    questions, files = [], []
    for planned in plans:
        table, index = planned.plan.table, planned.plan.roles.one("question")
        if index is None or table.file is None:
            return True
        questions.append(table.column(index))
        files.append(table.file)
    question, file = Column.stacked(questions).in_one_spelling(), Column.stacked(files)
    is_named = ~question.blank
    return len(renumber(question.codes[is_named], file.codes[is_named])[1]) > len(renumber(question.codes[is_named])[1])


def _other_contents(views: Sequence[View]) -> list[Answer]:
    """One of a few files may be a market's, or an answer key that has probabilities in it."""
    lenders = {other for view in views for other in view.pairings}
    files = [(view.piece, name) for view in views for name in view.piece.files]
    if len(files) > _MAX_FILES_TO_OFFER_AS_OTHERS or any(view.piece.plan.holds_ranges for view in views):
        return []
    keys = [
        Answer(f"Use {name} only for answers", {"kind": [f"{name}=answers"]}) for one, name in files if one in lenders
    ]
    return keys + [as_prices([name]) for one, name in files if not (one.has_outcomes and one.is_sure_of("outcome"))]


def as_prices(files: Sequence[str]) -> Answer:
    """Return the answer that takes these files for a market's prices."""
    return Answer(f"Use {listing(files, most=2)} as a market’s prices", {"kind": [f"{one}=prices" for one in files]})
