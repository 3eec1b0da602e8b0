import { once } from 'node:events';
import type { Readable, Writable } from 'node:stream';
import { Failure } from '../../shared/failure.ts';
import { LIMITS } from '../../shared/limits.ts';
import { callTool, toErrorAnswer } from './registry.ts';
import type { Session } from './session.ts';
import type { Answer } from './tool.ts';

const NEWLINE = 0x0a;
const decoder = new TextDecoder('utf-8', { fatal: true });

/** Each line's bytes, or null for one over the limit, which is dropped as it arrives. */
async function* boundedLines(input: Readable): AsyncGenerator<Buffer | null> {
  let pieces: Buffer[] = [];
  let size = 0;
  const take = (): Buffer | null => {
    const line = size > LIMITS.requestBytes ? null : Buffer.concat(pieces);
    pieces = [];
    size = 0;
    return line;
  };
  for await (const chunk of input as AsyncIterable<Buffer>) {
    for (let from = 0; from < chunk.length; ) {
      const newline = chunk.indexOf(NEWLINE, from);
      const end = newline < 0 ? chunk.length : newline;
      size += end - from;
      if (size <= LIMITS.requestBytes) pieces.push(chunk.subarray(from, end));
      if (newline >= 0) yield take();
      from = end + 1;
    }
  }
  if (size > 0) yield take();
}

function parseRequest(line: Buffer | null): { tool?: unknown; args?: unknown } | undefined {
  if (!line)
    throw new Failure('too_long', `A line is over the limit of ${LIMITS.requestBytes / 2 ** 20} MB.`);
  try {
    const text = decoder.decode(line);
    if (!text.trim()) return undefined;
    const request: unknown = JSON.parse(text);
    if (request && typeof request === 'object' && !Array.isArray(request)) return request;
  } catch {
    // The parser's own message would quote the line.
  }
  throw new Failure('invalid', 'Each line must be one JSON object in UTF-8: {"tool": "…", "args": {…}}.');
}

async function answer(session: Session, line: Buffer | null): Promise<Answer | undefined> {
  try {
    const request = parseRequest(line);
    return request && (await callTool(session, request.tool, request.args));
  } catch (error) {
    return toErrorAnswer(error);
  }
}

/** Answers each line in turn until the input ends. A bad line gets an error, and a blank one nothing. */
export async function answerLines(session: Session, input: Readable, output: Writable): Promise<void> {
  for await (const line of boundedLines(input)) {
    const reply = await answer(session, line);
    if (reply && !output.write(`${JSON.stringify(reply)}\n`)) await once(output, 'drain');
  }
}
