"""Everything that a program may rely on, as one line for each fact. It looks only from the outside.

To record a release, run this file with that release's Python, and keep the output in tests/released.
"""

import csv
import inspect
import io
import re

import requests

import brierly
from command import run, running_server
from predictions_samples import RESOLVED

RICH = "date,question,forecaster,tag,probability,outcome,Kalshi,Polymarket\n" + "".join(
    f"2026-0{number % 9 + 1}-01,Q{number},{who},t{number % 2},0.{number % 8 + 1},{outcome},0.5,0.6\n"
    for number, outcome in enumerate([0, 1, 1] * 8 + ["", "maybe"])
    for who in "AB"
)
PAGES = ["", "api/v1", "api/v1/settings", "openapi.json", "settings.json", ".well-known/predictions.json"]
PAGES += ["spec.md", "predictions.md", "llms.txt", "llms-full.txt", "terms"]
PAGES += [f"skills/{preset}/SKILL.md" for preset in ("core", "recommended", "team", "strict")]


def keys(value, path):
    if isinstance(value, dict):
        for key, inner in value.items():
            yield f"{path}.{key}"
            yield from keys(inner, f"{path}.{key}")
    elif isinstance(value, list):
        for item in value:
            yield from keys(item, f"{path}[]")


def described(schema, path, is_input):
    """An input may gain types and choices, and stop being required. A result may only gain keys."""
    kinds = [schema["type"]] if isinstance(schema["type"], str) else schema["type"]
    if is_input:
        yield from (f"{path} takes {kind}" for kind in [*kinds, *filter(None, schema.get("enum", ()))])
    else:
        yield f"{path} is {'|'.join(kinds)}"
    if "default" in schema:
        yield f"{path} defaults to {schema['default']}"
    if "items" in schema:
        yield from described(schema["items"], f"{path}[]", is_input)
    if is_input and "properties" in schema:
        yield f"{path} requires {schema.get('required', [])}"
    for name, inner in schema.get("properties", {}).items():
        yield from described(inner, f"{path}.{name}", is_input)


def signature(name, function):
    parameters = list(inspect.signature(function).parameters.values())
    yield f"{name} requires {[one.name for one in parameters if one.default is one.empty]}"
    for place, one in enumerate(parameters):
        how = f"at {place}" if one.kind is one.POSITIONAL_OR_KEYWORD else one.kind.description
        yield f"{name}({one.name}) {how}" + ("" if one.default is one.empty else f", default {one.default!r}")


def python_names():
    for name in brierly.__all__:
        yield f"brierly.{name}"
        if name != "Report" and callable(member := getattr(brierly, name)):
            yield from signature(name, member)
    for name, member in (item for kind in brierly.Report.__mro__[:-1] for item in vars(kind).items()):
        if not name.startswith("_"):
            yield f"Report.{name}"
            yield from signature(f"Report.{name}", member) if callable(member) else ()
    error = brierly.BrierlyError("code", "cause")
    yield from (f"BrierlyError is a {base.__name__}" for base in type(error).__mro__)
    yield from (f"BrierlyError.{name}" for name in dir(error) if name not in dir(ValueError) and name[0] != "_")


def commands():
    for command in ["", *re.findall(r"^ {4}([a-z]+) ", run("--help").stdout, re.M)]:
        usage = " ".join(run(*command.split(), "--help").stdout.split("\n\n")[0].split())
        yield f"brierly {command}".strip()
        for flag, choices in re.findall(r"(--[a-z-]+)(?: \{([^}]*)\})?", usage):
            yield f"brierly {command} {flag}"
            yield from (f"brierly {command} {flag} {choice}" for choice in choices.split(",") if choice)


def routes(url):
    for page in PAGES:
        reply = requests.get(f"{url}/{page}")
        yield f"GET /{page} gives {reply.status_code} {reply.headers['content-type']}"
        if "json" in reply.headers["content-type"] and page != "openapi.json":
            yield from keys(reply.json(), f"/{page} ")
    for path, methods in requests.get(f"{url}/openapi.json").json()["paths"].items():
        for method, operation in methods.items():
            yield f"{method.upper()} {path}"
            yield from (f"{method.upper()} {path}?{one['name']}" for one in operation.get("parameters", ()))


def mcp(url):
    def listed(kind):
        message = {"jsonrpc": "2.0", "id": 1, "method": f"{kind}/list"}
        reply = requests.post(f"{url}/mcp", json=message, headers={"Accept": "application/json, text/event-stream"})
        return reply.json()["result"][kind]

    whole_results = requests.get(f"{url}/openapi.json").json()["components"]["schemas"]
    for tool in listed("tools"):
        yield from described(tool["inputSchema"], f"tool {tool['name']}", is_input=True)
        yield from described(whole_results[tool["name"]], f"result {tool['name']}", is_input=False)
    for prompt in listed("prompts"):
        yield from (f"prompt {prompt['name']}({argument['name']})" for argument in prompt["arguments"])
    yield from (f"resource {resource['uri']}" for resource in listed("resources"))


def results(url):
    calls = [(one["name"], one["example"]) for one in requests.get(f"{url}/api/v1").json()["operations"]]
    calls += [("score_forecasts", {"text": RICH, "versus": ["A", "B"]}), ("score_forecasts", {})]
    calls += [("check_predictions_md", {"text": RESOLVED.replace("60%", "100%")})]
    for name, arguments in calls:
        yield from keys(requests.post(f"{url}/api/v1/{name}", json=arguments).json(), name)
    header = next(csv.reader(io.StringIO(run("score", "-", "--format", "csv", stdin=RICH).stdout)))
    yield from (f"CSV column {place} is {name}" for place, name in enumerate(header))


def surface(folder):
    with running_server(folder) as server:
        return {*python_names(), *commands(), *routes(server.url), *mcp(server.url), *results(server.url)}


if __name__ == "__main__":
    print(*sorted(surface(".")), sep="\n")
