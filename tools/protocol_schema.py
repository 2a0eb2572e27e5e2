"""The JSON Schema of the protocol, built from the models in `noughts.protocol`."""

import json
from typing import Any

from pydantic import BaseModel, TypeAdapter
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaMode, JsonSchemaValue
from pydantic_core import core_schema

from noughts.protocol import commands, events, replies
from noughts.rules import Move, Region

Schema = dict[str, Any]


class _Generator(GenerateJsonSchema):
    """Describes what is on the wire, where that differs from what the models accept."""

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def model_schema(self, schema: core_schema.ModelSchema) -> JsonSchemaValue:
        described, model = super().model_schema(schema), schema["cls"]
        # A server sends every field, with or without a default, except in an error.
        complete = issubclass(model, events.Model) and model is not replies.Error
        described["required"] = [
            name
            for name, field in model.model_fields.items()
            if complete or name == "type" or field.is_required()
        ]
        return described


def build_schema() -> Schema:
    named = _named_types()
    definitions = _define(named)
    for name, named_type in named.items():
        if issubclass(named_type, tuple):  # A server sends every item, also one with a default.
            definitions[name]["minItems"] = definitions[name]["maxItems"]

    names = {named_type: name for name, named_type in named.items()}
    command_refs = {key: _ref(names[model]) for key, model in commands.BY_TYPE.items()}
    event_refs = {key: _ref(names[model]) for key, model in events.BY_TYPE.items()}
    reply_refs = {
        key: _ref(names[replies.BY_COMMAND[key]] if key in replies.BY_COMMAND else "Ok")
        for key in commands.BY_TYPE
    }
    ok = {"type": {"const": "ok", "type": "string"}, "id": {"type": "integer"}}
    definitions |= {
        "Ok": _object("What every `ok` has. `Replies` gives the rest of its fields.", ok),
        "Commands": _object("An index, not a message: each command by its type.", command_refs),
        "Replies": _object("An index, not a message: what `ok` carries, by command.", reply_refs),
        "Events": _object("An index, not a message: each event by its type.", event_refs),
        "ClientMessage": {"description": "Any command.", "anyOf": [*command_refs.values()]},
        "ServerMessage": {
            "description": "Any reply or event.",
            "anyOf": [_ref("Ok"), _ref(names[replies.Error]), *event_refs.values()],
        },
    }
    return {
        "$schema": GenerateJsonSchema.schema_dialect,
        "$comment": "Generated from noughts.protocol by `make protocol`. Do not edit.",
        "title": "Noughts message",
        "description": "One frame of the Noughts protocol, version 1, in either direction.",
        "anyOf": [_ref("ClientMessage"), _ref("ServerMessage")],
        "$defs": dict(sorted(definitions.items())),
    }


def _named_types() -> dict[str, type]:
    """Every type by its name in the schema. A suffix tells the command `Move` from the value."""
    suffixes: dict[type, str] = {replies.Error: "Reply"}
    suffixes |= dict.fromkeys(commands.BY_TYPE.values(), "Command")
    suffixes |= dict.fromkeys(replies.BY_COMMAND.values(), "Reply")
    suffixes |= dict.fromkeys(events.BY_TYPE.values(), "Event")
    bases = (BaseModel, commands.Command, events.Model, events.Event)
    models = {
        value
        for module in (commands, events, replies)
        for name, value in vars(module).items()
        if isinstance(value, type) and issubclass(value, BaseModel)
        if value not in bases and not name.startswith("_")
    }
    named: dict[str, type] = {"Move": Move, "Region": Region}
    for model in models:
        name = model.__name__ + suffixes.get(model, "")
        if named.setdefault(name, model) is not model:
            raise ValueError(f"Two types of the protocol would both be called {name}.")
    return named


def _define(named: dict[str, type]) -> dict[str, Schema]:
    """Pydantic's definitions, under the given names in place of its own."""
    mode: JsonSchemaMode = "validation"
    adapters = [(name, mode, TypeAdapter[Any](named_type)) for name, named_type in named.items()]
    refs, document = TypeAdapter.json_schemas(adapters, schema_generator=_Generator)
    names = {refs[name, mode]["$ref"]: name for name in named}

    def rename(node: Schema) -> Schema:
        return node | _ref(names[node["$ref"]]) if "$ref" in node else node

    renamed = json.loads(json.dumps(document["$defs"]), object_hook=rename)
    return {name: renamed[ref.rpartition("/")[2]] | {"title": name} for ref, name in names.items()}


def _ref(name: str) -> Schema:
    return {"$ref": f"#/$defs/{name}"}


def _object(description: str, properties: Schema) -> Schema:
    return {
        "description": description,
        "type": "object",
        "properties": properties,
        "required": [*properties],
    }
