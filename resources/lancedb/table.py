"""Palimpsest's hands on a LanceDB table, run by the agent's own Python.

One JSON request a line on stdin, one JSON answer a line on stdout. What to read, match or delete is
decided by the caller. An error is answered by its type alone, as its message could quote a row.
"""

import sys

# With -c, Python would import from the working folder.
sys.path[:] = [folder for folder in sys.path if folder]

import inspect
import json
from datetime import timedelta
from pathlib import Path
from typing import Any, Callable

Json = dict[str, Any]


def open_table(path: str) -> Any:
    import lancedb

    folder, name = Path(path).parent, Path(path).stem
    open_at = lancedb.table.LanceTable.open
    # Newer releases put a catalog in the folder that they connect to, and reading must write nothing.
    if (folder / "__manifest").exists() or "location" not in inspect.signature(open_at).parameters:
        return lancedb.connect(str(folder)).open_table(name)
    return open_at(lancedb.connect("memory://"), name, location=path)


def scan(table: Any, columns: list[str], where: str | None = None) -> list[Json]:
    import pyarrow as pa

    query = table.search().select(columns).with_row_id(True).limit(None)
    found = (query.where(where) if where else query).to_arrow()
    for at, field in enumerate(found.schema):
        if pa.types.is_timestamp(field.type):
            millis = found[at].cast(pa.timestamp("ms", field.type.tz), safe=False).cast(pa.int64())
            found = found.set_column(at, field.name, millis)
    return found.to_pylist()


def having_ids(ids: list[str]) -> str:
    return "id IN ({})".format(", ".join("'" + one.replace("'", "''") + "'" for one in ids))


def describe(path: str) -> Json:
    table = open_table(path)
    oldest = min(table.list_versions(), key=lambda version: version["version"])
    return {
        "columns": table.schema.names,
        "indexes": [{"type": str(index.index_type), "columns": index.columns} for index in table.list_indices()],
        "tags": len(table.tags.list()),
        "deletedBeforeOldest": oldest.get("metadata", {}).get("total_deletion_file_rows"),
    }


def rows(path: str, columns: list[str], where: str | None = None) -> list[Json]:
    return [{name: row[name] for name in columns} for row in scan(open_table(path), columns, where)]


def every_row(path: str, columns: list[str]) -> list[Json]:
    """The distinct rows of all versions, the latest version's first."""
    table = open_table(path)
    versions = sorted((version["version"] for version in table.list_versions()), reverse=True)
    seen: set[tuple[int, str]] = set()
    distinct: dict[str, Json] = {}
    for version in versions:
        table.checkout(version)
        # Most versions share most of their files, so only rows in new places are read whole.
        new = {(row["_rowid"], row["id"]) for row in scan(table, ["id"])} - seen
        seen |= new
        where = having_ids([row_id for _, row_id in new]) if len(new) < 500 else None
        for row in scan(table, columns, where) if new else []:
            del row["_rowid"]
            distinct.setdefault(repr(row), {**row, "deleted": version != versions[0]})
    return list(distinct.values())


def purge(path: str, ids: list[str], indexed: list[str]) -> None:
    """Deletes by id, since a filter is stored with the table. Then leaves no earlier file."""
    table = open_table(path)
    if ids:
        table.delete(having_ids(ids))
    # Compaction alone passes over a file from which few rows were deleted.
    table.update(values_sql={"id": "id"})
    for column in indexed:
        table.create_fts_index(column, replace=True)
    table.optimize(cleanup_older_than=timedelta(0), delete_unverified=True)


CALLS: dict[str, Callable[..., Any]] = {call.__name__: call for call in (describe, rows, every_row, purge)}

for line in sys.stdin.buffer:
    request = json.loads(line)
    try:
        answer = {"value": CALLS[request.pop("call")](**request)}
    except (KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # A panic in the library is no Exception.
        answer = {"error": type(error).__name__}
    print(json.dumps(answer, default=str), flush=True)
