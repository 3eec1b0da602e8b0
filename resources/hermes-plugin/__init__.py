"""Palimpsest's guard: asks one long-lived process what to change in each request to the model.

It has no rules and stores no text. Whatever goes wrong, the turn goes on and status.json says why.
"""
from __future__ import annotations

import importlib
import json
import os
import subprocess
import threading
import time
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).parent
PROTOCOL = 1
PATIENCE_SECONDS = 10
REST_SECONDS = 30
REPORT_EVERY_SECONDS = 60
NOT_SENT = ("tools", "toolConfig", "extra_headers")


class GuardError(Exception):
    """Its message is a code for status.json, and never text from a request."""


def report(**fields: Any) -> None:
    path = FOLDER / "status.json"
    try:
        known = json.loads(path.read_text(encoding="utf-8"))
    except (OSError, ValueError):
        known = {}
    try:
        draft = FOLDER / f"status.{os.getpid()}.{threading.get_ident()}.tmp"
        draft.write_text(json.dumps({**known, **fields}), encoding="utf-8")
        draft.replace(path)
    except (OSError, TypeError):
        pass


def from_hermes(module: str, function: str, argument: Any, otherwise: Any = "") -> Any:
    """Not every release has these helpers."""
    try:
        return getattr(importlib.import_module(module), function)(argument)
    except Exception:
        return otherwise


class Guard:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._process: subprocess.Popen | None = None
        self._rests_until = 0.0
        self._reported_at = 0.0

    def on_turn(
        self,
        session_id: str = "",
        turn_id: str = "",
        user_message: Any = "",
        platform: str = "",
        sender_id: str = "",
        **_: Any,
    ) -> None:
        speaker = {"platform": platform, "user": sender_id}
        for key in ("chat", "thread"):
            speaker[key] = from_hermes("gateway.session_context", "get_session_env", f"HERMES_SESSION_{key.upper()}_ID")
        asked = isinstance(user_message, str) and from_hermes(
            "agent.skill_commands", "extract_user_instruction_from_skill_message", user_message, user_message
        )
        self._ask(chat=session_id, turn=turn_id, said=user_message, asked=asked, speaker=speaker)

    def on_request(
        self, request: dict, session_id: str = "", turn_id: str = "", api_mode: str = "", **_: Any
    ) -> dict | None:
        sent = {key: value for key, value in request.items() if key not in NOT_SENT}
        edits = self._ask(chat=session_id, turn=turn_id, mode=api_mode, request=sent)
        for (key, *path), value in edits:
            # In place at the top, which is a copy that later middleware is given too.
            request[key] = with_value(request[key], path, value)
        return {"request": request, "source": "palimpsest-guard"} if edits else None

    def _ask(self, **question: Any) -> list:
        # A plugin that has been removed stays loaded until Hermes ends.
        if not (FOLDER / "launch.json").exists():
            with self._lock:
                self._stop()
            return []
        try:
            from hermes_constants import get_hermes_home

            question.update(protocol=PROTOCOL, home=str(get_hermes_home()))
            line = json.dumps(question, default=lambda _: None).encode("ascii") + b"\n"
            with self._lock:
                answer = self._exchange(line)
            if "error" in answer:
                raise GuardError(answer["error"])
        except Exception as error:
            self._reported_at = 0.0
            report(failed_at=time.time(), reason=str(error) if isinstance(error, GuardError) else "internal")
            return []
        if "report" in answer:
            report(**answer["report"])
        if "request" in question and time.time() - self._reported_at > REPORT_EVERY_SECONDS:
            self._reported_at = time.time()
            report(worked_at=self._reported_at)
        return answer["edits"]

    def _exchange(self, line: bytes) -> dict:
        if time.monotonic() < self._rests_until:
            raise GuardError("timeout")
        # A process that has died since the last request is replaced at once.
        for _ in range(2 if self._process else 1):
            self._process = self._process or start()
            answers: list = []
            worker = threading.Thread(target=converse, args=(self._process, line, answers), daemon=True)
            worker.start()
            worker.join(PATIENCE_SECONDS)
            if answers:
                return answers[0]
            hung = worker.is_alive()
            self._stop()
            if hung:
                self._rests_until = time.monotonic() + REST_SECONDS
                raise GuardError("timeout")
        raise GuardError("stopped")

    def _stop(self) -> None:
        process, self._process = self._process, None
        if process:
            process.kill()
            threading.Thread(target=process.wait, daemon=True).start()


def start() -> subprocess.Popen:
    """The process ends when its input does, so it never outlives Hermes."""
    try:
        launch = json.loads((FOLDER / "launch.json").read_text(encoding="utf-8"))
        env = {**os.environ, **launch["env"]}
        env.pop("ELECTRON_RUN_AS_NODE", None)
        return subprocess.Popen(
            launch["command"],
            env=env,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            # Ctrl+C in the agent's terminal is not meant for it.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise GuardError("start") from error


def converse(process: subprocess.Popen, line: bytes, answers: list) -> None:
    try:
        process.stdin.write(line)
        process.stdin.flush()
        # Electron may print lines of its own.
        answers.append(json.loads(next(reply for reply in process.stdout if reply.startswith(b"{"))))
    except (OSError, ValueError, StopIteration):
        pass


def with_value(holder: Any, path: list, value: Any) -> Any:
    """Copies along the path, so the agent's own history is never changed."""
    if not path:
        return value
    copy = dict(holder) if isinstance(holder, dict) else list(holder)
    copy[path[0]] = with_value(holder[path[0]], path[1:], value)
    return copy


def register(ctx: Any) -> None:
    if not hasattr(ctx, "register_middleware"):
        report(failed_at=time.time(), reason="old_hermes")
        return
    guard = Guard()
    ctx.register_hook("pre_llm_call", guard.on_turn)
    ctx.register_middleware("llm_request", guard.on_request)
