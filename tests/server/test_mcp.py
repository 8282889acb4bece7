"""The official client against the real server. The client checks each result against the tool's output schema."""

import json
from concurrent.futures import ThreadPoolExecutor

import anyio
import pytest
import requests
from mcp import Client, MCPError, StdioServerParameters

import brierly
from brierly.frontends.page.examples import EXAMPLES
from brierly.frontends.server.digest import digest
from brierly.operations.table import OPERATIONS
from command import BRIERLY, run
from predictions_samples import RESOLVED

STDIO = StdioServerParameters(command=BRIERLY[0], args=[*BRIERLY[1:], "mcp"])
AT_THE_EXTREMES = [
    ("convert_odds", {"value": "0%", "compare_to": 1}, "decimal", None),
    ("convert_odds", {"value": "100%"}, "american", None),
    ("implied_probabilities", {"odds": [1, 0]}, "normalized", [1, 0]),
    ("combine_forecasts", {"forecasts": [0, 1]}, "combined", 0.5),
    ("bayes_update", {"prior": 0.5, "evidence": [{"p_if_yes": 0.5, "p_if_no": 0}]}, "posterior", 1),
    ("score_forecasts", {"text": "1,0,\n0,0,0"}, "log_score", None),
    ("check_predictions_md", {"text": RESOLVED.replace("60%", "0%")}, "valid", True),
]


@pytest.fixture(params=["http", "stdio"])
def session(request, url):
    def drive(steps):
        async def connect():
            async with Client(f"{url}/mcp" if request.param == "http" else STDIO) as client:
                await steps(client)

        # Playwright keeps an event loop running in the main thread once a browser test has run.
        with ThreadPoolExecutor(1) as thread:
            thread.submit(anyio.run, connect).result()

    return drive


def test_tools(session):
    async def steps(client):
        tools = (await client.list_tools()).tools
        assert [tool.name for tool in tools] == list(OPERATIONS)
        assert len(tools) == 7
        for tool in tools:
            assert all(schema["description"] for schema in tool.input_schema["properties"].values())
            result = await client.call_tool(tool.name, dict(OPERATIONS[tool.name].example))
            assert (result.is_error, json.loads(result.content[0].text)) == (False, result.structured_content)
        for name, arguments, key, expected in AT_THE_EXTREMES:
            assert (await client.call_tool(name, arguments)).structured_content[key] == expected
        for name, arguments, says in [
            ("convert_odds", {"value": "+50"}, "+100"),
            ("convert_odds", {"value": []}, "number or text"),
        ]:
            refusal = await client.call_tool(name, arguments)
            assert (refusal.is_error, says in refusal.content[0].text) == (True, True)

    session(steps)


def test_the_list_of_tools_is_short_and_names_every_key_of_a_result(url):
    message, accept = {"jsonrpc": "2.0", "id": 1, "method": "tools/list"}, "application/json, text/event-stream"
    reply = requests.post(f"{url}/mcp", json=message, headers={"Accept": accept})
    assert len(reply.content) < 40_000
    whole = requests.get(f"{url}/openapi.json").json()["components"]["schemas"]
    for tool in reply.json()["result"]["tools"]:
        assert tool["outputSchema"]["properties"].keys() == whole[tool["name"]]["properties"].keys()


@pytest.mark.parametrize("name", EXAMPLES)
def test_a_digest_fits_and_has_the_verdict_and_any_doubt(name):
    example = EXAMPLES["short" if name == "open" else name]
    report = brierly.score_forecasts(texts={"Yours": example.make(), **example.make_files()}, short=True)
    text = digest(report)
    kept = json.loads(text)
    assert len(text.encode()) < 4000 and kept["summary"] == report["summary"]
    assert bool(kept.get("doubts")) == bool(report["doubts"])
    figures = kept.get("choice") or kept.get("numeric") or kept
    assert figures["n"] == (report["choice"] or report["numeric"] or report)["n"]
    assert figures.get("calibration") or figures["coverage"]


def test_what_does_not_exist(session):
    async def steps(client):
        with pytest.raises(MCPError, match="bayes_update") as refusal:
            await client.call_tool("nothing", {})
        assert refusal.value.code == -32602
        assert (await client.list_resource_templates()).resource_templates == []

    session(steps)


def test_a_tournament_has_a_short_report_and_a_short_text_part(session):
    rows = (f"Q{at},F{who},{(at * who) % 97 + 1}%,{at % 2}\n" for who in range(100) for at in range(30))
    text = "question,forecaster,probability,outcome\n" + "".join(rows)

    async def steps(client):
        [tool] = [one for one in (await client.list_tools()).tools if one.name == "score_forecasts"]
        assert "`short`" in tool.description
        whole = await client.call_tool("score_forecasts", {"text": text})
        brief = await client.call_tool("score_forecasts", {"text": text, "short": True})
        short, kept = brief.structured_content, json.loads(brief.content[0].text)
        assert len(brief.content[0].text.encode()) < 4000
        assert (kept["summary"], kept["brier"]) == (short["summary"], pytest.approx(short["brier"], abs=1e-4))
        assert kept["forecasters"][0]["name"] == short["leader"]["name"]
        assert json.loads(whole.content[0].text) == short
        assert len(json.dumps(short)) < len(json.dumps(whole.structured_content)) / 10
        assert (short["omitted"]["forecasters"], short["brier"]) == (90, whole.structured_content["brier"])
        assert short["forecasters"][0]["name"] == short["leader"]["name"]

    session(steps)


def test_the_prompt_and_the_resources(session):
    async def steps(client):
        [prompt] = (await client.list_prompts()).prompts
        assert (prompt.name, len(prompt.arguments)) == ("predictions", 20)
        skill = await client.get_prompt("predictions", {"preset": "team", "extremize": "2"})
        assert skill.messages[0].content.text == brierly.build_settings("team", {"extremize": 2})["markdown"]
        with pytest.raises(MCPError, match="recommended"):
            await client.get_prompt("predictions", {"preset": "bold"})
        skill, catalog = [
            (await client.read_resource(one.uri)).contents[0].text for one in (await client.list_resources()).resources
        ]
        assert skill == brierly.build_settings()["markdown"]
        assert len(json.loads(catalog)["settings"]) == 19

    session(steps)


def test_python_the_command_line_http_and_mcp_give_the_same_json(session, url):
    async def steps(client):
        calls = [(name, dict(one.example)) for name, one in OPERATIONS.items()] + [
            one[:2] for one in AT_THE_EXTREMES[-2:]
        ]
        for name, arguments in calls:
            results = [
                getattr(brierly, name)(**arguments),
                json.loads(run("call", name, stdin=json.dumps(arguments)).stdout),
                requests.post(f"{url}/api/v1/{name}", json=arguments).json(),
                (await client.call_tool(name, arguments)).structured_content,
            ]
            if name == "build_settings":  # Only a server has an address for settings that are no preset.
                assert requests.get(results[2]["link"]).text == results[0]["markdown"]
                results = [result | {"link": None} for result in results]
            assert results == [results[0]] * 4

    session(steps)


def test_a_recipe_from_one_call_reads_the_next_text(session):
    async def steps(client):
        first = await client.call_tool("score_forecasts", {"text": "p,winner\n40,R\n70,D", "yes": "D", "short": True})
        recipe = first.structured_content["reading"]["recipe"]
        later = await client.call_tool("score_forecasts", {"text": "p,winner\n90,D\n30,R", "recipe": recipe})
        assert later.structured_content["brier"] == pytest.approx(0.05)

    session(steps)
