"""The MCP server: the operations as tools, the skill as a prompt, and two resources.

It uses the SDK's low-level server, since the schemas come from the table of operations and not from pydantic.
"""

import json
from collections.abc import Callable
from typing import Any

import anyio.to_thread
from mcp import MCPError, types
from mcp.server import Server, ServerRequestContext
from mcp.server.stdio import stdio_server

from brierly.base import jsontext
from brierly.base.errors import BrierlyError
from brierly.base.phrases import listing, quoted
from brierly.frontends.server.calls import call, skill_for
from brierly.frontends.server.digest import digest
from brierly.frontends.server.discovery import JSON, MARKDOWN
from brierly.frontends.server.logs import log_fault
from brierly.frontends.server.schemas import input_schema, outline_of, output_schema
from brierly.operations.short import shortened
from brierly.operations.table import OPERATIONS, find_operation
from brierly.predictions.catalog import CATALOG, PRESETS, catalog_json
from brierly.version import __version__
from brierly.views.documents import DISCLAIMER

Context = ServerRequestContext[Any]
PROMPT = "predictions"
_LONGEST_TEXT = 8000
_SKILL = "The skill that teaches an agent to keep a PREDICTIONS.md file and to use these tools."
_RESOURCES: dict[str, tuple[str, str, str, Callable[[], str]]] = {
    "brierly://skill": ("skill", _SKILL, MARKDOWN, lambda: skill_for({})),
    "brierly://settings": ("settings", "The settings and their presets.", JSON, lambda: jsontext.dumps(catalog_json())),
}


def create_server() -> Server[Any]:
    return Server(
        "brierly",
        version=__version__,
        instructions=f"{DISCLAIMER} No tool touches a file: pass the text. Read the notices of each result.",
        on_list_tools=_list_tools,
        on_call_tool=_call_tool,
        on_list_prompts=_list_prompts,
        on_get_prompt=_get_prompt,
        on_list_resources=_list_resources,
        on_list_resource_templates=_list_resource_templates,
        on_read_resource=_read_resource,
    )


async def serve_stdio() -> None:
    server = create_server()
    async with stdio_server() as (incoming, outgoing):
        await server.run(incoming, outgoing, server.create_initialization_options())


async def _list_tools(_context: Context, _params: object) -> types.ListToolsResult:
    harmless = types.ToolAnnotations(read_only_hint=True, open_world_hint=False)
    tools = [
        types.Tool(
            name=name,
            description=f"{operation.summary} Example: {json.dumps(operation.example)}",
            input_schema=input_schema(operation),
            output_schema=outline_of(output_schema(operation)),
            annotations=harmless,
        )
        for name, operation in OPERATIONS.items()
    ]
    return types.ListToolsResult(tools=tools)


async def _call_tool(context: Context, params: types.CallToolRequestParams) -> types.CallToolResult:
    server_url = str(context.request.base_url) if context.request else None
    try:
        operation = find_operation(params.name)
    except BrierlyError as error:
        raise MCPError(types.INVALID_PARAMS, str(error)) from None

    def run() -> types.CallToolResult:
        result = call(operation, params.arguments or {}, server_url)
        return types.CallToolResult(content=[types.TextContent(text=_as_text(result))], structured_content=result)

    try:
        return await anyio.to_thread.run_sync(run)
    except Exception as error:
        refusal = error if isinstance(error, BrierlyError) else log_fault(error)
        return types.CallToolResult(content=[types.TextContent(text=f"{refusal} [{refusal.code}]")], is_error=True)


def _as_text(result: dict[str, Any]) -> str:
    """Return the text part of a result, for a client that shows no other."""
    if "omitted" in result:
        return digest(result)
    text = json.dumps(result, ensure_ascii=False, allow_nan=False)
    return text if len(text) <= _LONGEST_TEXT else json.dumps(shortened(result), ensure_ascii=False)


async def _list_prompts(_context: Context, _params: object) -> types.ListPromptsResult:
    described = {"preset": f"One of {listing(list(PRESETS), 'or')}."}
    for name, setting in CATALOG.items():
        schema = setting.schema()
        choices = ["true", "false"] if schema["type"] == "boolean" else schema.get("enum")
        described[name] = schema["description"] + (f" One of {listing(choices, 'or')}." if choices else "")
    arguments = [types.PromptArgument(name=name, description=text, required=False) for name, text in described.items()]
    return types.ListPromptsResult(prompts=[types.Prompt(name=PROMPT, description=_SKILL, arguments=arguments)])


async def _get_prompt(_context: Context, params: types.GetPromptRequestParams) -> types.GetPromptResult:
    if params.name != PROMPT:
        raise MCPError(types.INVALID_PARAMS, f"There is no prompt {quoted(params.name)}. Use {PROMPT}.")
    try:
        skill = types.TextContent(text=skill_for(params.arguments or {}))
    except BrierlyError as error:
        raise MCPError(types.INVALID_PARAMS, str(error)) from None
    return types.GetPromptResult(description=_SKILL, messages=[types.PromptMessage(role="user", content=skill)])


async def _list_resources(_context: Context, _params: object) -> types.ListResourcesResult:
    resources = [
        types.Resource(uri=uri, name=name, description=description, mime_type=media_type)
        for uri, (name, description, media_type, _) in _RESOURCES.items()
    ]
    return types.ListResourcesResult(resources=resources)


async def _list_resource_templates(_context: Context, _params: object) -> types.ListResourceTemplatesResult:
    return types.ListResourceTemplatesResult(resource_templates=[])


async def _read_resource(_context: Context, params: types.ReadResourceRequestParams) -> types.ReadResourceResult:
    if params.uri not in _RESOURCES:
        raise MCPError(
            types.INVALID_PARAMS, f"There is no resource {quoted(params.uri)}. Use {listing(list(_RESOURCES), 'or')}."
        )
    _, _, media_type, make = _RESOURCES[params.uri]
    return types.ReadResourceResult(
        contents=[types.TextResourceContents(uri=params.uri, mime_type=media_type, text=make())]
    )
