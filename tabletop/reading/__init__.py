"""Files into validated data, with messages that name the file, the place and the cause."""

from tabletop.reading.faults import MOST_FAULTS, Fault, FileError, Location, Source, refusal, too_many
from tabletop.reading.names import Loose, match, nearest
from tabletop.reading.parsing import (
    MB,
    MOST_ENTRIES,
    MOST_VALUES,
    TOML_LIMIT,
    check_toml_size,
    parse_toml,
    read_bytes,
    read_json,
    read_text,
    read_toml,
)
from tabletop.reading.places import Places
from tabletop.reading.validation import Strict, adapter_for, check_format, faults_in, validate

__all__ = [
    "MB", "MOST_ENTRIES", "MOST_FAULTS", "MOST_VALUES", "TOML_LIMIT", "Fault", "FileError", "Location", "Loose",
    "Places", "Source", "Strict", "adapter_for", "check_format", "check_toml_size", "faults_in", "match", "nearest",
    "parse_toml", "read_bytes", "read_json", "read_text", "read_toml", "refusal", "too_many", "validate",
]  # fmt: skip
