"""Writes and reads tables as the LanceDB provider does, for tests. One JSON request a line."""

import json
import random
import sys
from datetime import datetime, timedelta, timezone
from typing import Any

import lancedb
import pyarrow as pa

WIDTH = 8
STRINGS = "abstract category session_id role user_id agent_identity agent_workspace platform source content_hash"
SCHEMA = pa.schema(
    [pa.field(name, pa.string(), nullable=False) for name in ("id", "kind", "content")]
    + [pa.field("vector", pa.list_(pa.float32(), WIDTH), nullable=False)]
    + [pa.field(name, pa.string()) for name in STRINGS.split()]
    + [pa.field(name, pa.list_(pa.string())) for name in ("tags", "provenance_turn_ids")]
    + [pa.field(name, pa.int64()) for name in ("turn_index", "schema_version")]
    + [pa.field("created_at", pa.timestamp("us", tz="UTC"))]
)


def whole(row: dict[str, Any]) -> dict[str, Any]:
    return {
        **dict.fromkeys(STRINGS.split(), ""),
        "kind": "fact",
        "tags": [],
        "provenance_turn_ids": [],
        "turn_index": 0,
        "schema_version": 1,
        "created_at": datetime(2026, 3, 14, 9, 30, 0, 123456, timezone.utc),
        "vector": [random.random() for _ in range(WIDTH)],
        **row,
    }


def act(home: str, call: str, value: Any = None) -> Any:
    db = lancedb.connect(f"{home}/lancedb")
    if call == "create":
        db.create_table("memories", schema=SCHEMA).create_fts_index("content")
    table = db.open_table("memories")
    if call in ("create", "add"):
        table.add([whole(row) for row in value])
    elif call == "delete":
        table.delete(value)
    elif call == "optimize":
        table.optimize(cleanup_older_than=timedelta(days=value))
    elif call == "tag":
        table.tags.create(value, table.version)
    elif call == "search":
        return sorted(row["id"] for row in table.search(value, query_type="fts").limit(100).to_list())
    elif call == "everything":
        found = {}
        for version in table.list_versions():
            table.checkout(version["version"])
            found |= {row["id"]: row for row in table.to_arrow().to_pylist()}
        return found
    return None


for line in sys.stdin.buffer:
    print(json.dumps(act(**json.loads(line)), default=str), flush=True)
