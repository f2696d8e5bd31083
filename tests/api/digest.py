"""Boils an OpenAPI schema down to what a program that calls the API relies on.

To store a release's digest, give its schema to this module:

    chinese-room spectacular --format openapi-json | python -m tests.api.digest > tests/stored/openapi-N.json
"""

import json
import sys

INPUT_KEYWORDS = ("format", "default", "minimum", "maximum", "minLength", "maxLength", "minItems", "maxItems")
COLUMN_LIMITS = [("format", "int64"), ("maximum", 2**63 - 1), ("maximum", 2**31 - 1), ("maximum", 2**15 - 1)]
"""These only say how wide a column is, which differs between SQLite and PostgreSQL."""
ERROR_STATUSES = {"400", "401", "403", "404"}


def digest(schema):
    """For each call, such as "GET /api/projects/", a list of short facts."""
    calls = {}
    for path, operations in schema["paths"].items():
        for method, operation in operations.items():
            facts = _facts_of_call(operation, schema["components"]["schemas"])
            calls[f"{method.upper()} {path}"] = sorted(set(facts))
    return calls


def new_demands(released_facts, facts):
    """The inputs that a call has come to require, apart from the fields of one that the release did not describe."""
    demands = []
    for fact in facts:
        if fact.endswith(" required") and fact not in released_facts:
            parent = fact.rpartition(".")[0]
            if parent in ("query", "body") or f"{parent} object" in released_facts:
                demands.append(fact)
    return demands


def _facts_of_call(operation, components):
    yield f"id {operation['operationId']}"
    yield f"tag {operation['tags'][0]}"
    for parameter in operation.get("parameters", []):
        place = f"{parameter['in']}.{parameter['name']}"
        yield from _facts_of_value(place, parameter["schema"], components)
        if parameter.get("required"):
            yield f"{place} required"
    for media_type, body in operation.get("requestBody", {}).get("content", {}).items():
        yield f"takes {media_type}"
        yield from _facts_of_value("body", body["schema"], components)
    for status, response in operation["responses"].items():
        yield f"status {status}"
        if status not in ERROR_STATUSES:
            for body in response.get("content", {}).values():
                yield from _facts_of_value(status, body["schema"], components)


def _facts_of_value(place, value, components):
    """`place` is the way to the value, such as "200.results[].id"."""
    yield place
    if "$ref" in value:
        yield from _facts_of_value(place, components[value["$ref"].rpartition("/")[2]], components)
    for part in value.get("allOf", []):
        yield from _facts_of_value(place, part, components)
    if "type" in value:
        yield f"{place} {value['type']}"
    for choice in value.get("enum", []):
        yield f"{place} choice={choice}"
    if value.get("nullable"):
        yield f"{place} nullable"
    if "items" in value:
        yield from _facts_of_value(f"{place}[]", value["items"], components)
    for name, field in value.get("properties", {}).items():
        yield from _facts_of_value(f"{place}.{name}", field, components)
    if place.startswith(("query", "body")):
        yield from _limits_on_input(place, value)


def _limits_on_input(place, value):
    for keyword in INPUT_KEYWORDS:
        if keyword in value and (keyword, value[keyword]) not in COLUMN_LIMITS:
            yield f"{place} {keyword}={value[keyword]}"
    for name in value.get("required", []):
        yield f"{place}.{name} required"


if __name__ == "__main__":
    lines = [f"{json.dumps(call)}: {json.dumps(facts)}" for call, facts in digest(json.load(sys.stdin)).items()]
    sys.stdout.write("{\n" + ",\n".join(lines) + "\n}\n")
