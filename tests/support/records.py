"""Shorthands for scoring text in tests."""

from brierly.frontends.library import analyse


def report(text, **options):
    return analyse(text.encode(), options).to_dict()


def table(header, rows):
    return "\n".join([header, *(",".join(map(str, row)) for row in rows)]) + "\n"
