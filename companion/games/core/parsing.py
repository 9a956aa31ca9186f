"""From JSON to checked models, with one sentence for what is wrong."""

import json
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from companion.games.core.errors import BadField, Malformed
from companion.validation import first_fault

LONGEST_COMMAND = 16_384  # bytes of JSON
M = TypeVar("M", bound=BaseModel)


def json_object(text: str | bytes) -> dict[str, Any]:
    if len(text) > LONGEST_COMMAND:
        raise Malformed(f"A command is at most {LONGEST_COMMAND} bytes long.")
    try:
        fields = json.loads(text, object_pairs_hook=_each_key_once)
    except json.JSONDecodeError as error:
        raise Malformed(f"That is not JSON: {error.msg.lower()} at character {error.pos + 1}.") from None
    except Malformed:
        raise
    except (ValueError, RecursionError):
        raise Malformed("That is not readable JSON in UTF-8.") from None
    if not isinstance(fields, dict):
        raise Malformed('A command is a JSON object, such as {"do": "undo"}.')
    return fields


def checked(model: type[M], fields: object, within: str = "") -> M:
    """The fields as that model. Raises BadField, whose path begins with `within`."""
    try:
        return model.model_validate(fields)
    except ValidationError as error:
        field, cause = first_fault(error)
        raise BadField(".".join(filter(None, (within, field))), cause) from None


def _each_key_once(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, value in pairs:
        if key in fields:
            raise Malformed(f"{key!a:.40} is given twice.")
        fields[key] = value
    return fields
