import hashlib
import http.client
import json
import re
import select
import subprocess
import sys

import pytest
import requests

from predictions_samples import RESOLVED

LIMIT = 10_000_000
MCP_HEADERS = {"Accept": "application/json, text/event-stream", "Content-Type": "application/json"}
LIST_TOOLS = {"jsonrpc": "2.0", "id": 1, "method": "tools/list"}


@pytest.mark.parametrize(
    ("address", "key", "expected"),
    [
        ("convert_odds?value=+150", "probability", 0.4),
        ("convert_odds?value=%2B150", "probability", 0.4),
        ("convert_odds?value=1+in+200", "probability", 0.005),
        ("implied_probabilities?odds=+100&odds=-100", "total", 1),
        ("combine_forecasts?forecasts=0.9&forecasts=50%25&extremize=2", "combined", 0.9),
        ("score_forecasts?text=0.7,1%0A0.2,0&bins=5&shared_only=true", "n", 2),
        ("build_settings?preset=team&extremize=9", "preset", "team"),
        ("settings", "version", 1),
    ],
)
def test_get(url, address, key, expected):
    assert requests.get(f"{url}/api/v1/{address}").json()[key] == expected


@pytest.mark.parametrize(
    ("method", "path", "body", "status", "code"),
    [
        ("POST", "/api/v1/convert_odds", b"{", 400, "bad-json"),
        ("POST", "/api/v1/convert_odds", b"\xff\xfe\xfd", 400, "bad-json"),
        ("POST", "/api/v1/convert_odds", b"[" * 100_000, 400, "bad-json"),
        ("POST", "/api/v1/convert_odds", b'{"value": 1' + b"0" * 5000 + b"}", 400, "bad-json"),
        ("POST", "/api/v1/convert_odds", b'{"value": NaN}', 422, "bad-argument"),
        ("POST", "/api/v1/convert_odds", b'{"\\ud800": 1}', 422, "unknown-argument"),
        ("GET", "/api/v1/convert_odds?value=1&value=2", None, 422, "bad-argument"),
        ("GET", "/api/v1/bayes_update", None, 405, "method-not-allowed"),
        ("GET", "/predictions.md?preset=bold", None, 422, "unknown-preset"),
        ("GET", "/docs", None, 404, "not-found"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_bad_input_gets_a_4xx_with_the_error_object(url, method, path, body, status, code):
    reply = requests.request(method, url + path, data=body)
    assert (reply.status_code, reply.json()["error"]["code"]) == (status, code)


@pytest.mark.parametrize("chunked", [False, True])
@pytest.mark.parametrize(("path", "message"), [("/api/v1/convert_odds", {"value": 2}), ("/mcp", LIST_TOOLS)])
def test_the_body_limit(url, path, message, chunked):
    def status(size):
        body = json.dumps(message).encode().ljust(size)
        chunks = (body[at : at + 65_536] for at in range(0, size, 65_536))
        return requests.post(url + path, data=chunks if chunked else body, headers=MCP_HEADERS).status_code

    assert (status(LIMIT), status(LIMIT + 1)) == (200, 413)


def test_mcp_refuses_a_foreign_origin(url):
    def status(**headers):
        return requests.post(f"{url}/mcp", json=LIST_TOOLS, headers=MCP_HEADERS | headers).status_code

    assert (status(), status(Origin=url)) == (200, 200)
    assert (status(Origin="https://other.example"), status(Origin="null"), status(Host="other.example")) == (
        403,
        403,
        421,
    )


def test_cors_is_open_on_the_api_and_not_on_mcp(url):
    asking = {"Origin": "https://other.example", "Access-Control-Request-Method": "POST"}
    asking["Access-Control-Request-Headers"] = "content-type"
    preflight = requests.options(f"{url}/api/v1/convert_odds", headers=asking)
    assert (preflight.status_code, preflight.headers["Access-Control-Allow-Origin"]) == (200, "*")
    assert requests.get(f"{url}/api/v1/convert_odds", headers=asking).headers["Access-Control-Allow-Origin"] == "*"
    assert "Access-Control-Allow-Origin" not in requests.options(f"{url}/mcp", headers=asking).headers


def test_logs_hold_no_input(own_server):
    secret = "tell-no-one"
    tool_call = LIST_TOOLS | {"method": "tools/call", "params": {"name": secret, "arguments": {"value": secret}}}
    with own_server as server:
        requests.get(f"{server.url}/{secret}?{secret}")
        requests.get(f"{server.url}/api/v1/convert_odds?value={secret}")
        requests.post(f"{server.url}/api/v1/score_forecasts", json={"text": f"{secret},0.7,1\n{secret},2000,1"})
        for message in (tool_call, {"jsonrpc": secret}, LIST_TOOLS | {"method": secret}):
            requests.post(f"{server.url}/mcp", json=message, headers=MCP_HEADERS)
        requests.post(
            f"{server.url}/mcp", json=LIST_TOOLS, headers=MCP_HEADERS | {"Origin": f"https://{secret}.example"}
        )
    assert "withheld" in server.log
    assert secret not in server.log


def test_a_long_request_does_not_hold_up_the_others(url):
    rows = "".join(f"Q{row % 7},F{row // 2},0.6,{row % 7 % 2}\n" for row in range(4000))
    long = http.client.HTTPConnection(url.removeprefix("http://"))
    long.request("POST", "/api/v1/score_forecasts", json.dumps({"text": f"question,forecaster,p,outcome\n{rows}"}))
    for _ in range(5):
        assert requests.get(f"{url}/api/v1/convert_odds?value=2").json()["probability"] == 0.5
    assert select.select([long.sock], [], [], 0)[0] == []
    assert json.load(long.getresponse())["n"] == 4000
    long.close()


def test_every_advertised_address_answers_and_the_hash_is_the_skills(url):
    index = requests.get(f"{url}/llms.txt").text
    assert hashlib.sha256(requests.get(f"{url}/predictions.md").content).hexdigest() in index
    everything = index + requests.get(f"{url}/.well-known/predictions.json").text
    links = set(re.findall(r'http://[^\s")]+', everything)) - {f"{url}/mcp"}
    assert len(links) == 13
    assert {link: requests.get(link).status_code for link in links} == dict.fromkeys(links, 200)


@pytest.mark.slow
def test_schemathesis_finds_no_server_error_and_no_reply_outside_its_schema(url, tmp_path):
    checks = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
    options = ["--checks", checks, "--seed", "1", "--max-examples", "25", "--generation-database", "none"]
    command = [sys.executable, "-m", "schemathesis.cli", "run", f"{url}/openapi.json", *options]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    print(done.stdout, done.stderr)
    assert (done.returncode, "Tested: 15" in done.stdout) == (0, True)


WRONG_VALUES = [1, 1.5, True, "x", [], [1], {}, {"a": 1}, None]


def bodies_with_one_odd_value(schema):
    """Yields each kind of JSON value at each place in the schema, down to the values of a mapping."""
    yield from WRONG_VALUES
    inner = dict(schema.get("properties", {}))
    if isinstance(schema.get("additionalProperties"), dict):
        inner["any name"] = schema["additionalProperties"]
    yield from ({name: value} for name, one in inner.items() for value in bodies_with_one_odd_value(one))
    if "items" in schema:
        yield from ([value] for value in bodies_with_one_odd_value(schema["items"]))


def test_no_kind_of_value_at_any_place_is_a_server_error(url):
    """Schemathesis gives a mapping's values only their right type, and seldom a request that is otherwise valid."""
    paths, faults = requests.get(f"{url}/openapi.json").json()["paths"], []
    with requests.Session() as session:
        for path, methods in paths.items():
            content = methods["post"]["requestBody"]["content"]["application/json"] if "post" in methods else None
            for change in bodies_with_one_odd_value(content["schema"]) if content else ():
                if isinstance(change, dict):
                    is_the_input = path.endswith("score_forecasts") and change.keys() & {"texts", "forecasts"}
                    body = change if is_the_input else content["example"] | change
                    faults += [(path, change)] if session.post(url + path, json=body).status_code >= 500 else []
    assert faults == []
    refusal = requests.post(f"{url}/api/v1/score_forecasts", json={"texts": {"a": 1}})
    assert (refusal.status_code, refusal.json()["error"]["message"]) == (422, "“a” in texts is “1”. It must be text.")


def test_in_an_address_repeats_is_the_option_and_other_settings_are_settings(url):
    address = f"{url}/api/v1/score_forecasts"
    assert requests.get(address, {"text": "0.7,1\n0.2,0", "repeats": "first"}).json()["repeats"] == "first"
    assert len(requests.get(address, {"text": RESOLVED, "calibration_bins": 4}).json()["calibration"]) == 4


def test_a_recipe_from_one_call_reads_the_next_text(url):
    address = f"{url}/api/v1/score_forecasts"
    recipe = requests.post(address, json={"text": "p,winner\n40,R\n70,D", "yes": "D"}).json()["reading"]["recipe"]
    later = "p,winner\n90,D\n30,R"
    assert requests.post(address, json={"text": later, "recipe": recipe}).json()["brier"] == pytest.approx(0.05)
    assert requests.get(address, {"text": later, "recipe": json.dumps(recipe)}).json()["brier"] == pytest.approx(0.05)
    refusal = requests.post(address, json={"text": later, "recipe": recipe | {"version": 2}})
    assert (refusal.ok, refusal.json()["error"]["code"]) == (False, "newer-recipe")
