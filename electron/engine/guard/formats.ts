// The texts of a request, in each of the API formats that Hermes speaks.

import { isMapping, type Mapping } from '../../hermes/config.ts';

export type Path = (string | number)[];

export interface Piece {
  path: Path;
  /** `sealed` is reasoning that the provider has signed: it can be replaced whole, and not edited. */
  role: 'system' | 'user' | 'assistant' | 'call' | 'result' | 'sealed';
  /** A call's arguments are JSON. */
  text: string;
  /** Pairs a call with its result. */
  callId?: unknown;
  tool?: string;
  /** The value to put at `path` for a new text, where that is not the text itself. */
  encode?(text: string): unknown;
}

type Owner = Pick<Piece, 'role' | 'callId'>;

const itemsOf = (list: unknown, path: Path): [Mapping, Path][] =>
  Array.isArray(list)
    ? list.flatMap((item, at): [Mapping, Path][] => (isMapping(item) ? [[item, [...path, at]]] : []))
    : [];

const ownerOf = (role: unknown): Owner => ({
  role: role === 'system' || role === 'developer' ? 'system' : role === 'user' ? 'user' : 'assistant',
});

function call(args: unknown, path: Path, callId: unknown, name: unknown): Piece {
  const piece = { path, role: 'call', callId, tool: String(name) } as const;
  return typeof args === 'string'
    ? { ...piece, text: args }
    : { ...piece, text: JSON.stringify(args ?? {}), encode: JSON.parse };
}

const sealed = (value: unknown, path: Path, encode: (text: string) => unknown): Piece => ({
  path,
  role: 'sealed',
  text: JSON.stringify(value),
  encode,
});

/** A string, or a list of blocks. The formats' blocks differ in their keys, so one reader serves all. */
function content(value: unknown, path: Path, owner: Owner): Piece[] {
  if (typeof value === 'string') return [{ ...owner, path, text: value }];
  return itemsOf(value, path).flatMap(([block, at]): Piece[] => {
    const { type, toolUse, toolResult } = block;
    if (type === 'tool_use') return [call(block.input, [...at, 'input'], block.id, block.name)];
    if (type === 'tool_result')
      return content(block.content, [...at, 'content'], { role: 'result', callId: block.tool_use_id });
    if (type === 'thinking') return [sealed(block.thinking ?? '', at, (text) => ({ type: 'text', text }))];
    if (isMapping(toolUse))
      return [call(toolUse.input, [...at, 'toolUse', 'input'], toolUse.toolUseId, toolUse.name)];
    if (isMapping(toolResult))
      return content(toolResult.content, [...at, 'toolResult', 'content'], {
        role: 'result',
        callId: toolResult.toolUseId,
      });
    if (block.reasoningContent) return [sealed(block.reasoningContent, at, (text) => ({ text }))];
    return content(block.text, [...at, 'text'], owner);
  });
}

/** Chat completions, Anthropic's messages and Bedrock's converse. */
function message([item, at]: [Mapping, Path]): Piece[] {
  const owner: Owner =
    item.role === 'tool' ? { role: 'result', callId: item.tool_call_id } : ownerOf(item.role);
  return [
    ...['reasoning', 'reasoning_content', 'content'].flatMap((key) =>
      content(item[key], [...at, key], owner),
    ),
    ...(item.reasoning_details
      ? [sealed(item.reasoning_details, [...at, 'reasoning_details'], () => [])]
      : []),
    ...itemsOf(item.tool_calls, [...at, 'tool_calls']).flatMap(([{ id, function: called }, path]) =>
      isMapping(called) ? call(called.arguments, [...path, 'function', 'arguments'], id, called.name) : [],
    ),
  ];
}

/** The Responses API. */
function inputItem([item, at]: [Mapping, Path]): Piece[] {
  if (item.type === 'function_call')
    return [call(item.arguments, [...at, 'arguments'], item.call_id, item.name)];
  if (item.type === 'function_call_output')
    return content(item.output, [...at, 'output'], { role: 'result', callId: item.call_id });
  if (item.type === 'reasoning')
    return [sealed(item.summary ?? [], at, (text) => ({ role: 'assistant', content: text }))];
  return message([item, at]);
}

/** In the order of the conversation. Undefined for a format that we do not know. */
export function piecesOf(request: Mapping): Piece[] | undefined {
  if (!Array.isArray(request.messages) && !Array.isArray(request.input)) return undefined;
  const pieces = [
    ...['system', 'instructions'].flatMap((key) => content(request[key], [key], { role: 'system' })),
    ...itemsOf(request.messages, ['messages']).flatMap(message),
    ...itemsOf(request.input, ['input']).flatMap(inputItem),
  ];
  // Some providers use one id again in later turns, so a result belongs to the latest call that has it.
  const tools = new Map<unknown, string | undefined>();
  for (const piece of pieces) {
    if (piece.role === 'call') tools.set(piece.callId, piece.tool);
    else if (piece.role === 'result') piece.tool = tools.get(piece.callId);
  }
  return pieces;
}
