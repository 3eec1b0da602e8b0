import { createInterface } from 'node:readline';
import { onTestFinished } from 'vitest';
import { startCommand } from '../../electron/testing/command.ts';

// biome-ignore lint/suspicious/noExplicitAny: tests look into answers of every shape
export type Answer = Record<string, any>;

export interface Agent {
  /** Sends one raw line, and waits for the answer. */
  send(line: string | Uint8Array): Promise<Answer>;
  call(tool: string, args: object): Promise<Answer>;
  /** Calls fact_store. */
  facts(action: string, args?: object): Promise<Answer>;
  /** Ends its input, and gives its exit code. */
  close(): Promise<number | null>;
}

/** Runs `palimpsest call` with these options until the test ends. */
export function startAgent(...options: string[]): Agent {
  const child = startCommand(['call', ...options]);
  const exited = new Promise<number | null>((resolve) => child.once('close', resolve));
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  child.stderr.resume();
  const agent: Agent = {
    async send(line) {
      child.stdin.write(line);
      child.stdin.write('\n');
      const { value } = await lines.next();
      if (value === undefined) throw new Error(`It exited with ${await exited} and no answer.`);
      return JSON.parse(value);
    },
    call: (tool, args) => agent.send(JSON.stringify({ tool, args })),
    facts: (action, args) => agent.call('fact_store', { action, ...args }),
    close() {
      child.stdin.end();
      return exited;
    },
  };
  onTestFinished(async () => void (await agent.close()));
  return agent;
}

export const idsOf = (rows: Answer[]): number[] => rows.map(({ fact_id }) => fact_id);
