"""Writes to state.db with Hermes's own code until stdin closes, and then prints what it saw."""

import json
import sys
import threading
import time

from gateway.delivery_ledger import record_obligation
from hermes_state import SessionDB

db = SessionDB()
db.create_session("live", "cli")
seen = {"messages": 0, "replies": 0, "dropped": 0, "longestWaitMs": 0}
stopped = threading.Event()


def message(number):
    db.append_message("live", "user", f"Still writing {number}")


def reply(number):
    record_obligation(
        obligation_id=str(number), session_key="live", platform="cli", chat_id="1", thread_id=None, content="Noted"
    )


def keep_writing(name, write, pause):
    while not stopped.wait(pause):
        start = time.monotonic()
        try:
            write(seen[name])
            seen[name] += 1
        except Exception:
            seen["dropped"] += 1
        seen["longestWaitMs"] = max(seen["longestWaitMs"], round((time.monotonic() - start) * 1000))


pause = float(sys.argv[1]) / 1000
# The gateway has a connection of its own, and less patience than the agent.
threads = [threading.Thread(target=keep_writing, args=(*each, pause)) for each in [("messages", message), ("replies", reply)]]
for thread in threads:
    thread.start()
print("ready", flush=True)
sys.stdin.read()
stopped.set()
for thread in threads:
    thread.join()
db.close()
print(json.dumps(seen))
