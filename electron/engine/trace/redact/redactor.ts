// Takes what is traced out of a text and keeps the rest, JSON's structure included.

import { ERASED } from '../../../../shared/trace.ts';
import type { Finder, Occurrence } from './finder.ts';

/** How Hermes marks a message of several parts. */
const PARTS = '\0json:';
/** A string or a number, and the colon after it if it is a key. */
const JSON_VALUE = /("[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*)(\s*:)?/g;
/** Hermes and the model's provider read these, so they stay even if they spell what is traced. */
const PROTOCOL_KEY =
  /^(role|content|text|type|function|name|arguments|tool_calls|url|image_url|messages|(\w+_)?id)$/;
const PROTOCOL_VALUE = /^(role|type|status|platform|session_key|(\w+_)?id)$/;
const EMBEDDED_MEDIA = /^data:(image|audio|video)\/[\w.+-]+;base64,/;

export function isJson(text: string): boolean {
  if (!/^\s*[[{]/.test(text)) return false;
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

export class Redactor {
  readonly finder: Finder;
  readonly #takes: (occurrence: Occurrence, within: string) => boolean;
  readonly #mark: string;

  /** `takes` is asked about each occurrence. One that takes none makes a preview. */
  constructor(finder: Finder, takes: (occurrence: Occurrence, within: string) => boolean, mark = ERASED) {
    this.finder = finder;
    this.#takes = takes;
    this.#mark = mark;
  }

  /** What is to go from a text that is taken as it stands. */
  spans(text: string): Occurrence[] {
    return this.finder.find(text).filter((occurrence) => this.#takes(occurrence, text));
  }

  /** For what people and tools wrote. If it is JSON it stays so, unless a match spans its structure. */
  text(text: string): string {
    if (text.startsWith(PARTS)) return PARTS + this.json(text.slice(PARTS.length));
    if (EMBEDDED_MEDIA.test(text)) return text;
    if (!isJson(text)) return this.#replace(text, this.spans(text));
    const rest = this.#values(text, false);
    const across = this.finder.find(rest).filter(({ start, end }) => /(?<!\\)"/.test(rest.slice(start, end)));
    return this.#replace(
      rest,
      across.filter((occurrence) => this.#takes(occurrence, rest)),
    );
  }

  /** For what a program will parse. */
  json(text: string): string {
    return isJson(text) ? this.#values(text, true) : this.#replace(text, this.spans(text));
  }

  #replace(text: string, spans: Occurrence[]): string {
    let [kept, from] = ['', 0];
    for (const { start, end } of spans) {
      kept += text.slice(from, start) + this.#mark;
      from = end;
    }
    return kept + text.slice(from);
  }

  /** Value by value, so that all else keeps its spelling, down to a number too long for a double. */
  #values(json: string, isProtocol: boolean): string {
    let key = '';
    let inFunction = false;
    return json.replace(JSON_VALUE, (whole, literal: string, colon = '') => {
      const value: string = literal.startsWith('"') ? JSON.parse(literal) : literal;
      if (colon) {
        inFunction = value === 'function' || (inFunction && /^(name|arguments)$/.test(value));
        key = value;
      }
      const isFixed = colon
        ? PROTOCOL_KEY.test(key)
        : PROTOCOL_VALUE.test(key) || (inFunction && key === 'name');
      if (isProtocol && isFixed) return whole;
      const after = key === 'arguments' && isJson(value) ? this.#values(value, false) : this.text(value);
      return after === value ? whole : JSON.stringify(after) + colon;
    });
  }
}
