"""Decoders that read a well-formed command straight from its bytes, without pydantic.

They are derived from the models in `noughts.protocol.commands`, and accept nothing that those do
not. Whatever they reject goes to the model, which has the last word and explains it.
"""

from collections.abc import Callable
from types import UnionType
from typing import Annotated, Any, Union, get_args, get_origin

import msgspec
from pydantic import BaseModel
from pydantic.fields import FieldInfo

from noughts.protocol import JSON, MSGPACK, Codec
from noughts.protocol.commands import BY_TYPE, Command

_SAME_IN_MSGSPEC = ("gt", "ge", "lt", "le", "min_length", "max_length")


def _struct(model: type[BaseModel], **options: Any) -> Any:
    fields: list[Any] = [
        (name, _constrained(info), *(() if info.is_required() else (info.default,)))
        for name, info in model.model_fields.items()
        if name != "type"
    ]
    return msgspec.defstruct(
        model.__name__, fields, kw_only=True, forbid_unknown_fields=True, gc=False, **options
    )


def _constrained(info: FieldInfo) -> Any:
    limits = {}
    for rule in info.metadata:
        # Unpacking fails, when this module is imported, for a rule that msgspec does not have.
        [name] = [name for name in _SAME_IN_MSGSPEC if hasattr(rule, name)]
        limits[name] = getattr(rule, name)
    kind = _type(info.annotation)
    return Annotated[kind, msgspec.Meta(**limits)] if limits else kind


def _type(annotation: Any) -> Any:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return _constrained(FieldInfo.from_annotation(annotation))
    if origin in (Union, UnionType):
        return Union[tuple(map(_type, arguments))]  # noqa: UP007
    if origin is list:
        return list[_type(arguments[0])]  # type: ignore[misc]
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return _struct(annotation)
    return annotation


_ANY_COMMAND = Union[  # type: ignore[valid-type]  # noqa: UP007
    tuple(_struct(model, tag=name, namespace={"type": name}) for name, model in BY_TYPE.items())
]

DECODERS: dict[Codec, Callable[[bytes], Command]] = {
    MSGPACK: msgspec.msgpack.Decoder(_ANY_COMMAND).decode,
    JSON: msgspec.json.Decoder(_ANY_COMMAND).decode,
}
"""Each returns an object with the fields of the command's model, but none of its methods."""
