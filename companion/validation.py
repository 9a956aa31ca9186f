"""Puts pydantic's errors into plain words, for commands, forms and the configuration alike."""

from collections.abc import Mapping

from pydantic import ValidationError

_CAUSES = {
    "missing": "is missing",
    "extra_forbidden": "is not a known field",
    "int_type": "must be a whole number",
    "float_type": "must be a number",
    "bool_type": "must be true or false",
    "string_type": "must be text",
    "list_type": "must be a list",
    "dict_type": "must be an object",
    "model_type": "must be an object",
    "literal_error": "must be {expected}",
    "greater_than": "must be more than {gt:,}",
    "greater_than_equal": "must be at least {ge:,}",
    "less_than": "must be less than {lt:,}",
    "less_than_equal": "must be at most {le:,}",
    "string_too_short": "must not be empty",
    "string_too_long": "must be at most {max_length} characters long",
    "string_pattern_mismatch": "must be a plain name",
    "too_long": "must have at most {max_length} entries",
    "value_error": "{error}",
}


def first_fault(error: ValidationError, own_words: Mapping[str, str] | None = None) -> tuple[str, str]:
    """A field's path and what is wrong with it, such as ("wager.amount", "must be a whole number").

    `own_words` replace the usual ones, by pydantic's type of error.
    """
    fault = error.errors()[0]
    cause = {**_CAUSES, **(own_words or {})}.get(fault["type"], "is not valid")
    return ".".join(str(part)[:40] for part in fault["loc"]), cause.format(**fault.get("ctx", {}))
