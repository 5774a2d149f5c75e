"""Repeats each request in a mock's log through the provider's own SDK, and compares the two.

Only the words, the image and the schema are taken from Shotclock's request. The SDK chooses the path, the
headers and the layout of the body, and it has to parse the mock's reply. Run it with check.sh.
"""

import base64
import json
import sys
from collections.abc import Callable
from functools import partial
from typing import Any
from urllib.request import urlopen

import anthropic
import logged
import openai
import typesafe_sdk as typesafe
from google import genai
from google.genai import types

Json = dict[str, Any]
URL, KEY = sys.argv[1:3]
HEADERS = [
    "authorization",
    "x-api-key",
    "api-key",
    "x-goog-api-key",
    "anthropic-version",
    "anthropic-beta",
    "content-type",
    "content-encoding",
]


def chat(client: openai.OpenAI, model: str, ours: Json) -> None:
    system, user = (message["content"] for message in ours["messages"])
    is_marked = model.startswith("gpt-6")
    if is_marked:
        part = openai.types.chat.ChatCompletionContentPartTextParam(
            type="text", text=system[0]["text"], prompt_cache_breakpoint={"mode": "explicit"}
        )
        system = [part]
    content: str | list[openai.types.chat.ChatCompletionContentPartParam] = user
    if isinstance(user, list):
        content = [
            {"type": "image_url", "image_url": {"url": user[0]["image_url"]["url"]}},
            {"type": "text", "text": user[1]["text"]},
        ]
    schema = ours["response_format"]["json_schema"]["schema"]
    reply = client.chat.completions.create(
        model=model,
        messages=[
            {"role": "system", "content": system},
            {"role": "user", "content": content},
        ],
        max_completion_tokens=4000,
        reasoning_effort="low",
        prompt_cache_options={"mode": "explicit"} if is_marked else openai.omit,
        stream=False,
        response_format={
            "type": "json_schema",
            "json_schema": {"name": "answer", "strict": True, "schema": schema},
        },
    )
    type(reply).model_validate(reply.to_dict())


def call_openai(ours: Json) -> None:
    chat(openai.OpenAI(base_url=f"{URL}/v1", api_key=KEY), "gpt-6-luna", ours)


def call_azure(ours: Json) -> None:
    client = openai.AzureOpenAI(azure_endpoint=URL, api_version="2024-10-21", api_key=KEY)
    chat(client, "mine", ours)


def call_anthropic(ours: Json) -> None:
    schema = ours["output_config"]["format"]["schema"]
    user = ours["messages"][0]["content"]
    turn: anthropic.types.UserMessageParam = {"role": "user", "content": user}
    if isinstance(user, list):
        source: anthropic.types.Base64ImageSourceParam = {
            "type": "base64",
            "media_type": "image/png",
            "data": user[0]["source"]["data"],
        }
        image = anthropic.types.ImageBlockParam(type="image", source=source)
        words = anthropic.types.TextBlockParam(type="text", text=user[1]["text"])
        turn["content"] = [image, words]
    reply = anthropic.Anthropic(base_url=URL, api_key=KEY).messages.create(
        model="claude-haiku-5-5",
        max_tokens=4000,
        system=[{"type": "text", "text": ours["system"][0]["text"], "cache_control": {"type": "ephemeral"}}],
        messages=[turn],
        stream=False,
        output_config={
            "effort": "low",
            "format": {"type": "json_schema", "schema": schema},
        },
    )
    type(reply).model_validate(reply.to_dict())


def call_gemini(ours: Json) -> None:
    client = genai.Client(api_key=KEY, vertexai=False, http_options=types.HttpOptions(base_url=URL))
    config = types.GenerateContentConfig(
        system_instruction=ours["systemInstruction"]["parts"][0]["text"],
        max_output_tokens=4000,
        thinking_config=types.ThinkingConfig(thinking_level=types.ThinkingLevel.LOW),
        response_mime_type="application/json",
        response_json_schema=ours["generationConfig"]["responseJsonSchema"],
        automatic_function_calling=types.AutomaticFunctionCallingConfig(disable=True),
    )
    *images, words = ours["contents"][0]["parts"]
    pngs = (base64.urlsafe_b64decode(image["inlineData"]["data"]) for image in images)
    parts = [types.Part.from_bytes(data=png, mime_type="image/png") for png in pngs]
    user = types.UserContent([*parts, types.Part.from_text(text=words["text"])])
    reply = client.models.generate_content(model="gemini-3.6-flash", contents=user, config=config)
    json.loads(reply.text or "")


def call_jev(ours: Json) -> None:
    kinds: Json = {
        "choice": typesafe.Choice,
        "score": typesafe.Score,
        "noul": typesafe.Noul,
    }
    questions = {
        name: kinds[given["type"]](instructions=given["instructions"], criteria=given["criteria"])
        for name, given in ours["questions"].items()
    }
    client = typesafe.TypeSafeClient(base_url=URL, api_key=KEY, compression=False)
    client.system_one(ours["state"], questions, model="jev-latest")


def call_decisions(ours: Json) -> None:
    def question(given: Json) -> openai.types.decision_create_params.Question:
        name, text = given["name"], given["instructions"]
        if given["type"] == "score":
            return {
                "type": "score",
                "name": name,
                "instructions": text,
                "levels": [{"label": o["label"], "description": o["description"]} for o in given["levels"]],
            }
        return {
            "type": "choice",
            "name": name,
            "instructions": text,
            "choices": [{"value": o["value"], "description": o["description"]} for o in given["choices"]],
        }

    reply = openai.OpenAI(base_url=f"{URL}/v1", api_key=KEY).decisions.create(
        model="gpt-6-luna",
        input=ours["input"],
        questions=map(question, ours["questions"]),
    )
    type(reply).model_validate(reply.to_dict())


CALLS: dict[str, Callable[[Json], None]] = {
    **{f"logged-{kind}": partial(call, URL, KEY) for kind, call in logged.CALLS.items()},
    "openai": call_openai,
    "azure": call_azure,
    "anthropic": call_anthropic,
    "gemini": call_gemini,
    "jev": call_jev,
    "decisions": call_decisions,
}


def log() -> list[Json]:
    with urlopen(f"{URL}/log") as response:
        return list(json.load(response))


def essence(request: Json) -> Json:
    headers = {name: request["headers"].get(name) for name in HEADERS}
    return {"path": request["path"], **headers, **json.loads(request["body"])}


def main() -> int:
    requests, disagreements = log(), 0
    for request in requests:
        kind = request["headers"]["x-kind"]
        CALLS[kind](json.loads(request["body"]))
        ours, theirs = essence(request), essence(log()[-1])
        if kind == "logged-ollama":
            # Its SDK drops this keyword from a tool's schema, and Shotclock sends the schema whole.
            del ours["tools"][0]["function"]["parameters"]["additionalProperties"]
        # Ollama's SDK has no argument for the two fields that keep a long prompt from being cut.
        differing = [
            name for name in (ours | theirs).keys() - {"truncate", "shift"} if ours.get(name) != theirs.get(name)
        ]
        print(f"{kind:16} {len(request['body']):6} bytes  {'DIFFERS' if differing else 'agrees'}")
        for name in differing:
            print(f"  {name}: ours {ours.get(name)!s:.200}\n  {name}: SDK  {theirs.get(name)!s:.200}")
        disagreements += bool(differing)
    return 1 if disagreements or not requests else 0


if __name__ == "__main__":
    sys.exit(main())
