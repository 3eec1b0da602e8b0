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

    query = table.search().select(columns).limit(None)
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
    return scan(open_table(path), columns, where)


def every_row(path: str, columns: list[str]) -> list[Json]:
    """The distinct rows of all versions, the latest version's first."""
    import pyarrow as pa
    import pyarrow.compute as pc

    table = open_table(path)
    versions = sorted((version["version"] for version in table.list_versions()), reverse=True)
    later = pa.array([], pa.string())
    distinct: dict[str, Json] = {}
    for version in versions:
        table.checkout(version)
        # Versions share most of their files, so a row is read whole only where the next version does not have it.
        stored = table.search().select(["id"]).with_row_id(True).limit(None).to_arrow()
        ids = stored["id"].cast(pa.string())
        places = pc.binary_join_element_wise(stored["_rowid"].cast(pa.string()), ids, " ")
        new = ids.filter(pc.invert(pc.is_in(places, value_set=later))).to_pylist()
        later = places
        for row in scan(table, columns, having_ids(new) if len(new) < 500 else None) if new else []:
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
