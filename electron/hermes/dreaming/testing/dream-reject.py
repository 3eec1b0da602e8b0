"""A stand-in for the dreaming plugin's script, written from its documented arguments and file formats."""
import argparse
import hashlib
import json
import os
from pathlib import Path

parser = argparse.ArgumentParser()
parser.add_argument("fact_id", nargs="?")
for option in ("--content", "--reason", "--undo", "--not-duplicates"):
    parser.add_argument(option)
asked = parser.parse_args()
home = Path(os.environ["HERMES_HOME"])


def read(path):
    return json.loads(path.read_text("utf-8")) if path.exists() else {}


question = asked.not_duplicates or (asked.undo if (asked.undo or "").startswith("D-") else None)
name = "proposals" if question else "rejected"
file = home / read(home / "dreaming.json").get("state", {}).get(name, f"cache/dream-{name}.json")
data = read(file)
if question:
    data["proposals"][question]["status"] = "open" if asked.undo else "declined"
elif asked.undo:
    del data[asked.undo]
else:
    mark = hashlib.md5(" ".join(asked.content.lower().split()).encode()).hexdigest()[:16]
    data[mark] = dict(fact_id=asked.fact_id, content=asked.content, fingerprint=mark, reason=asked.reason)
file.parent.mkdir(exist_ok=True)
file.write_text(json.dumps(data), "utf-8")
