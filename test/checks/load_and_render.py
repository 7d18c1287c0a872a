"""Loads a dataset as a trainer would, and renders it through chat templates.

usage: load_and_render.py TEMPLATES_FOLDER NAME[,NAME...] FILE [TEST_FILE]
Prints, as JSON, how many rows loaded unchanged and what became of them in each template.
"""

import json
import sys
from collections import Counter
from pathlib import Path

from datasets import load_dataset
from transformers.utils.chat_template_utils import render_jinja_template


def without_nulls(value):
    if isinstance(value, dict):
        return {key: without_nulls(member) for key, member in value.items() if member is not None}
    return [without_nulls(item) for item in value] if isinstance(value, list) else value


def conversations_in(row):
    given = row.get("input") or row
    start = given.get("messages") or given["prompt"]
    names = ["completion", "chosen", "rejected", "preferred_output", "non_preferred_output"]
    return [start + row[name] for name in names if name in row] or [start], given.get("tools")


def outcome_of(template, messages, tools):
    try:
        [text], _ = render_jinja_template([messages], tools, chat_template=template, bos_token="", eos_token="")
    except Exception as error:
        return f"raises: {str(error)[:60]}"
    for call in (call["function"] for message in messages for call in message.get("tool_calls", [])):
        given = call["arguments"]
        if isinstance(given, str) and given != "{}" and json.dumps(given, ensure_ascii=False) in text:
            return "encodes arguments twice"
        values = (json.loads(given) if isinstance(given, str) else given).values()
        texts = [value for value in values if isinstance(value, str)]
        if any(value not in text and json.dumps(value, ensure_ascii=False) not in text for value in texts):
            return "drops a call"
    return "whole" if (messages[-1]["content"] or "").strip()[-40:] in text else "drops the answer"


def main(folder, names, *files):
    loaded = load_dataset("json", data_files=dict(zip(["train", "test"], files)))
    if len(files) > 1:
        load_dataset("json", data_files=files[1])
    rows = [row for side in loaded.values() for row in side]
    written = [json.loads(line) for file in files for line in Path(file).read_bytes().splitlines()]
    templates = {}
    for name in filter(None, names.split(",")):
        template = Path(folder, f"{name}.jinja").read_text()
        templates[name] = Counter(
            outcome_of(template, messages, tools)
            for conversations, tools in map(conversations_in, rows)
            for messages in conversations
        )
    unchanged = sum(without_nulls(row) == without_nulls(line) for row, line in zip(rows, written))
    print(json.dumps({"written": len(written), "unchanged": unchanged, "templates": templates}))


main(*sys.argv[1:])
