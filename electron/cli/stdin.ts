import { Failure } from '../../shared/failure.ts';
import { LIMITS } from '../../shared/limits.ts';
import { decode } from '../platform/decode.ts';

/** An argument's text. `-` reads it from stdin, which keeps it out of the shell's history. */
export async function textOrStdin(argument: string): Promise<string> {
  if (argument !== '-') return argument;
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of process.stdin) {
    bytes += chunk.length;
    if (bytes > LIMITS.requestBytes) throw new Failure('too_long', 'The text on stdin is too long.');
    chunks.push(chunk);
  }
  return decode(Buffer.concat(chunks)).text.trim();
}
