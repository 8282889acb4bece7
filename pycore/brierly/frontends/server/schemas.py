"""JSON schemas, made from the type hints that describe each operation."""

import json
import math
from collections.abc import Mapping, Sequence
from typing import Any, get_args, get_origin, get_type_hints, is_typeddict

from brierly.base.arguments import Argument, Hint, arguments_of, parse_hint
from brierly.model.shapes import NULL_WITH_ONLY_RANGES
from brierly.operations.table import Operation

Schema = dict[str, Any]
_LONGEST_IN_FULL = 4000
_TYPES = {bool: "boolean", int: "integer", float: "number", str: "string"}


def input_schema(operation: Operation) -> Schema:
    return _object(operation.arguments, is_input=True)


def output_schema(operation: Operation) -> Schema:
    schema = schema_of(parse_hint(get_type_hints(operation.function)["return"]), is_input=False)
    for key in NULL_WITH_ONLY_RANGES if "numeric" in schema["properties"] else ():
        schema["properties"][key]["type"] = [schema["properties"][key]["type"], "null"]
    return schema


def outline_of(schema: Schema) -> Schema:
    """Return a result's schema, cut down to its own keys and their types if it is too long for an agent to read."""
    if len(json.dumps(schema)) <= _LONGEST_IN_FULL:
        return schema
    keys = {name: {"type": one["type"]} for name, one in schema["properties"].items()}
    return {**schema, "properties": keys}


def argument_schema(argument: Argument, is_input: bool = True) -> Schema:
    schema = schema_of(argument.hint, is_input)
    return schema | {"default": argument.default} if isinstance(argument.default, str | int | float) else schema


def schema_of(hint: Hint, is_input: bool) -> Schema:
    """Written out in full, with no references, since some agents' tools do not follow them."""
    wanted = hint.types[0]
    schema: Schema
    if wanted is Any:
        return {}
    if hint.choices:
        schema = {"type": "string", "enum": [*hint.choices, None] if hint.nullable else list(hint.choices)}
    elif hint.item:
        schema = {"type": "array", "items": schema_of(hint.item, is_input)}
    elif is_typeddict(wanted):
        schema = _object(arguments_of(wanted), is_input)
    elif hint.properties:
        schema = {"type": "object", "properties": dict(hint.properties.schemas), "additionalProperties": not is_input}
    elif get_origin(wanted) in (dict, Mapping):
        schema = {"type": "object", "additionalProperties": schema_of(parse_hint(get_args(wanted)[1]), is_input)}
    else:
        schema = {"type": _TYPES[wanted]}
    if types := [_TYPES[other] for other in hint.types[1:]] + (["null"] if hint.nullable else []):
        schema["type"] = [schema["type"], *types]
    if hint.between:
        schema["minimum"] = hint.between.low
        schema |= {} if hint.between.high == math.inf else {"maximum": hint.between.high}
    return schema | {"description": hint.description} if hint.description else schema


def _object(arguments: Sequence[Argument], is_input: bool) -> Schema:
    """A result may gain keys in a later release, so only inputs are closed."""
    return {
        "type": "object",
        "properties": {argument.name: argument_schema(argument, is_input) for argument in arguments},
        "required": [argument.name for argument in arguments if argument.required],
        "additionalProperties": not is_input,
    }
