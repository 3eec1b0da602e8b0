// The real Hermes agent, talking to a model that says what a test tells it to. Guard its use with `lacksHermes()`.

import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { hermesEnvironment, realPython, skillText } from './hermes.ts';

export type ToolCall = [tool: string, args: object];

export interface TurnScript {
  /** The model makes these one after another, and then answers. */
  calls?: ToolCall[];
  answer?: string;
  /** For a chat that this process has not run yet: `platform`, `chat_id`, `user_id`. */
  identity?: Record<string, string>;
}

export interface ModelMessage {
  role: string;
  content: string | null;
}

export interface AgentLoop {
  /** The messages of each request that the model got in this turn. A chat that is in state.db is resumed. */
  say(chat: string, message: string, script?: TurnScript): Promise<ModelMessage[][]>;
  /** All that the model is sent when a new chat begins with `message`. */
  sentInNewChat(message?: string): Promise<string>;
  stop(): Promise<void>;
}

function reply(response: ServerResponse, stream: boolean, said: ToolCall | string): void {
  const [name, args] = said;
  const call = {
    index: 0,
    id: randomUUID(),
    type: 'function',
    function: { name, arguments: JSON.stringify(args) },
  };
  const isText = typeof said === 'string';
  const message = {
    role: 'assistant',
    ...(isText ? { content: said } : { content: null, tool_calls: [call] }),
  };
  const choice = {
    index: 0,
    finish_reason: isText ? 'stop' : 'tool_calls',
    [stream ? 'delta' : 'message']: message,
  };
  const body = JSON.stringify({ id: 'reply', created: 0, model: 'scripted', choices: [choice] });
  response.setHeader('Content-Type', stream ? 'text/event-stream' : 'application/json');
  response.end(stream ? `data: ${body}\n\ndata: [DONE]\n\n` : body);
}

export async function startAgentLoop(home: string): Promise<AgentLoop> {
  let script: (ToolCall | string)[] = [];
  let requests: ModelMessage[][] = [];
  const model = createServer(async (request, response) => {
    const { messages, tools, stream } = JSON.parse((await text(request)) || '{}');
    if (!messages) return void response.writeHead(404).end();
    // A request for a title or a summary offers no tools, and is no part of the turn.
    if (tools?.length) requests.push(messages);
    reply(response, stream, (tools?.length && script.shift()) || 'Noted.');
  });
  await once(model.listen(0, '127.0.0.1'), 'listening');

  const args = [join(import.meta.dirname, 'agent_loop.py'), String((model.address() as AddressInfo).port)];
  const agent = spawn(realPython, args, {
    env: { ...hermesEnvironment(home), no_proxy: '127.0.0.1', NO_PROXY: '127.0.0.1' },
  });
  const [log, closed] = [text(agent.stderr), once(agent, 'close')];
  const turns = createInterface(agent.stdout)[Symbol.asyncIterator]();

  const loop: AgentLoop = {
    async say(chat, message, { calls = [], answer = 'Noted.', identity = {} } = {}) {
      [script, requests] = [[...calls, answer], []];
      agent.stdin.write(`${JSON.stringify({ chat, message, identity })}\n`);
      if ((await turns.next()).done) throw new Error(`Hermes stopped:\n${await log}`);
      return requests;
    },
    async sentInNewChat(message = 'Hello') {
      return (await loop.say(randomUUID(), message))
        .flat()
        .map(({ content }) => content)
        .join('\n');
    },
    async stop() {
      agent.stdin.end();
      await closed;
      model.close().closeAllConnections();
    },
  };
  return loop;
}

export const remembers = (content: string, target: 'memory' | 'user' = 'memory'): ToolCall => [
  'memory',
  { action: 'add', target, content },
];

export const learnsSkill = (name: string, description: string, body: string): ToolCall => [
  'skill_manage',
  { action: 'create', name, content: skillText(name, description, body) },
];
