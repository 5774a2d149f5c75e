"""Says one logged request, with history, tools and a schema, as a user of each vendor's SDK would.

It is crates/players/tests/players/logged_request.json. Nothing is taken from what Shotclock made of it.
"""

import base64
import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import anthropic
import ollama
import openai
from google import genai
from google.genai import types

Json = dict[str, Any]
LOGGED = json.loads((Path(__file__).parents[2] / "crates/players/tests/players/logged_request.json").read_text())
SYSTEM, QUESTION, _, RESULT, FOLLOW_UP = (message["content"] for message in LOGGED["messages"])
TOOL = LOGGED["tools"][0]["function"]
SCHEMA = LOGGED["response_format"]["json_schema"]["schema"]
ARGUMENTS = {"order": "A7"}


def call_openai(url: str, key: str, _ours: Json) -> None:
    reply = openai.OpenAI(base_url=f"{url}/v1", api_key=key).chat.completions.create(model="gpt-4.1", **LOGGED)
    type(reply).model_validate(reply.to_dict())


def call_anthropic(url: str, key: str, _ours: Json) -> None:
    call = anthropic.types.ToolUseBlockParam(type="tool_use", id="call_1", name=TOOL["name"], input={**ARGUMENTS})
    result = anthropic.types.ToolResultBlockParam(type="tool_result", tool_use_id="call_1", content=RESULT)
    reply = anthropic.Anthropic(base_url=url, api_key=key).messages.create(
        model="claude-haiku-5-5",
        max_tokens=200,
        system=[{"type": "text", "text": SYSTEM, "cache_control": {"type": "ephemeral"}}],
        messages=[
            {"role": "user", "content": [{"type": "text", "text": QUESTION}]},
            {"role": "assistant", "content": [call]},
            {"role": "user", "content": [result, {"type": "text", "text": FOLLOW_UP}]},
        ],
        tools=[{"name": TOOL["name"], "description": TOOL["description"], "input_schema": TOOL["parameters"]}],
        tool_choice={"type": "auto"},
        stop_sequences=["END"],
        stream=False,
        output_config={"format": {"type": "json_schema", "schema": SCHEMA}},
    )
    type(reply).model_validate(reply.to_dict())


def call_gemini(url: str, key: str, _ours: Json) -> None:
    declaration = types.FunctionDeclaration(
        name=TOOL["name"], description=TOOL["description"], parameters_json_schema=TOOL["parameters"]
    )
    config = types.GenerateContentConfig(
        system_instruction=SYSTEM,
        max_output_tokens=200,
        stop_sequences=["END"],
        response_mime_type="application/json",
        response_json_schema=SCHEMA,
        tools=[types.Tool(function_declarations=[declaration])],
        tool_config=types.ToolConfig(
            function_calling_config=types.FunctionCallingConfig(mode=types.FunctionCallingConfigMode.AUTO)
        ),
        automatic_function_calling=types.AutomaticFunctionCallingConfig(disable=True),
    )
    call = types.Part.from_function_call(name=TOOL["name"], args=ARGUMENTS)
    call.thought_signature = base64.urlsafe_b64decode("skip_thought_signature_validator")
    result = types.Part.from_function_response(name=TOOL["name"], response={"output": RESULT})
    contents: list[types.ContentUnion] = [
        types.UserContent(QUESTION),
        types.ModelContent([call]),
        types.UserContent([result, types.Part.from_text(text=FOLLOW_UP)]),
    ]
    client = genai.Client(api_key=key, vertexai=False, http_options=types.HttpOptions(base_url=url))
    assert client.models.generate_content(model="gemini-3.6-flash", contents=contents, config=config).function_calls


def call_ollama(url: str, key: str, _ours: Json) -> None:
    call = {"function": {"name": TOOL["name"], "arguments": ARGUMENTS}}
    reply = ollama.Client(url, headers={"authorization": f"Bearer {key}"}).chat(
        model="smol",
        messages=[
            {"role": "system", "content": SYSTEM},
            {"role": "user", "content": QUESTION},
            {"role": "assistant", "tool_calls": [call]},
            {"role": "tool", "content": RESULT, "tool_name": TOOL["name"]},
            {"role": "user", "content": FOLLOW_UP},
        ],
        tools=LOGGED["tools"],
        format=SCHEMA,
        options={"num_predict": 200, "temperature": 1.0, "top_p": 1.0, "stop": ["END"]},
    )
    assert reply.message.tool_calls


CALLS: dict[str, Callable[[str, str, Json], None]] = {
    "openai": call_openai,
    "anthropic": call_anthropic,
    "gemini": call_gemini,
    "ollama": call_ollama,
}
