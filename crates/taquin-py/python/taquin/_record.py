"""The base of what calls return: one of the command's JSON objects, with its fields as attributes."""

import dataclasses
import functools
import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Self, cast

from ._board import Board, written

_BOARDS = frozenset({"board", "goal", "final", "next"})


@dataclass(frozen=True, kw_only=True)
class Record:
    _PARTS: ClassVar[Mapping[str, type["Record"]]] = {}
    """The fields that hold a record, or a list of them."""

    @classmethod
    def _of(cls, fields: str | dict[str, Any]) -> Self:
        """Keeps the fields that the class has. One that is named by a keyword has an underscore at its end."""
        found = json.loads(fields) if isinstance(fields, str) else fields
        if "from" in found:
            found = found | {"from_": found["from"]}
        kept = {name: found[name] for name in found.keys() & _field_names(cast(type, cls))}
        for name in kept.keys() & _BOARDS:
            kept[name] = written(kept[name])
        for name in kept.keys() & cls._PARTS.keys():
            part, make = kept[name], cls._PARTS[name]._of
            kept[name] = list(map(make, part)) if isinstance(part, list) else make(part)
        return cls(**kept)

    def to_dict(self) -> dict[str, Any]:
        """The command's JSON object, in which fields that do not apply are left out."""
        fields = ((field.name, getattr(self, field.name)) for field in dataclasses.fields(self) if field.repr)
        return {name.removesuffix("_"): _as_json(value) for name, value in fields if value is not None}

    def __repr__(self) -> str:
        shown = (f"{name}={_shortened(repr(value))}" for name, value in self.to_dict().items())
        return f"{type(self).__name__}({', '.join(shown)})"


@functools.cache
def _field_names(record: type) -> frozenset[str]:
    return frozenset(field.name for field in dataclasses.fields(record))


def _as_json(value: object) -> object:
    if isinstance(value, Record):
        return value.to_dict()
    if isinstance(value, list | tuple):
        return list(map(_as_json, value))
    return str(value) if isinstance(value, Board) else value


def _shortened(text: str) -> str:
    return text if len(text) <= 300 else f"{text[:280]}...{text[-1]}"
