"""Runs turns of the real Hermes agent against the model at the port in argv. agent-loop.ts drives it."""
import json
import sys

PORT = int(sys.argv[1])


def keep_to_the_model(event: str, args: tuple) -> None:
    """Hermes looks for model lists and updates unasked. A test may reach nothing but its own server."""
    reaches_out = event == "socket.connect" and isinstance(args[1], tuple) and args[1][:2] != ("127.0.0.1", PORT)
    if reaches_out or (event == "socket.getaddrinfo" and args[0] != "127.0.0.1"):
        raise OSError("offline")


def main() -> None:
    sys.addaudithook(keep_to_the_model)
    done, sys.stdout = sys.stdout, sys.stderr
    from gateway.session_context import set_session_vars
    from hermes_state import SessionDB
    from run_agent import AIAgent

    sessions = SessionDB()
    agents, histories, places = {}, {}, {}
    for turn in map(json.loads, sys.stdin):
        chat = turn["chat"]
        if chat not in agents:
            histories[chat] = sessions.get_messages_as_conversation(chat) or None
            agents[chat] = AIAgent(
                session_id=chat,
                session_db=sessions,
                provider="custom",
                model="scripted",
                base_url=f"http://127.0.0.1:{PORT}/v1",
                api_key="unused",
                enabled_toolsets=["memory", "session_search", "skills"],
                skip_context_files=True,
                quiet_mode=True,
                **{"platform": "cli", **turn["identity"]},
            )
            places[chat] = {key: turn["identity"].get(key, "") for key in ("chat_id", "thread_id")}
        # As a gateway does before each turn.
        set_session_vars(**places[chat])
        result = agents[chat].run_conversation(turn["message"], conversation_history=histories[chat])
        histories[chat] = result["messages"]
        print("done", file=done, flush=True)
    sessions.close()


main()
