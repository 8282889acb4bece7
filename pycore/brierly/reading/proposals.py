"""A proposal, carried out."""

from dataclasses import replace

from brierly.base.remarks import Remarks
from brierly.model.record import Record
from brierly.reading.applying import apply_and_join, record_of, take_in_by_table
from brierly.reading.detect.proposal import Proposal
from brierly.reading.detect.questions import detect_question_rule
from brierly.reading.doubts.examine import examine_record


def read_as_proposed(proposal: Proposal, remarks: Remarks) -> Record:
    """Return the record that the proposed recipe gives, with the doubts about it."""
    recipe = proposal.recipe
    take_in_by_table([(recipe.tables[place], one.remarks) for place, one in proposal.plans.items()], remarks)
    applied = apply_and_join(recipe, proposal.sources, remarks)
    recipe = replace(recipe, questions=detect_question_rule(applied.joined.stack))
    record = record_of(applied, recipe, proposal.opened, remarks)
    examine_record(record, proposal)
    return record
