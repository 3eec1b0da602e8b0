import { cuesOf } from './read-cues.ts';

/**
 * Nearly every fact is ordinary, and trying a thousand phrases at each of its words would take seconds
 * over a large store. So each big pattern is reduced to cues, literal pieces one of which every match
 * must hold. One pass finds the cues in a text, and only their patterns run.
 */

interface TrieNode {
  next: Map<number, TrieNode>;
  /** A bit for each key of `next`, shared by several: it spares most look-ups that would find nothing. */
  hints: number;
  /** One bit for each pattern that has a cue ending here. */
  patterns: number;
}

const newNode = (): TrieNode => ({ next: new Map(), hints: 0, patterns: 0 });

/** By the code of a cue's first character. */
const roots: (TrieNode | undefined)[] = new Array(0x10000);
let registered = 0;

/** A global pattern, with the bit that stands for it in the answer of `findCues`. */
export interface Cued {
  pattern: RegExp;
  bit: number;
}

export function cued(pattern: RegExp): Cued {
  const cues = cuesOf(pattern);
  if (cues.length === 0 || registered > 30) throw new Error('This pattern cannot be given cues.');
  const bit = 1 << registered++;
  for (const cue of cues) {
    let node = roots[cue.charCodeAt(0)] ?? newNode();
    roots[cue.charCodeAt(0)] = node;
    for (let at = 1; at < cue.length; at++) {
      const child = node.next.get(cue.charCodeAt(at)) ?? newNode();
      node.hints |= 1 << cue.charCodeAt(at);
      node.next.set(cue.charCodeAt(at), child);
      node = child;
    }
    node.patterns |= bit;
  }
  return { pattern, bit };
}

/** The bits of the patterns that may match. */
export function findCues(text: string): number {
  let found = 0;
  for (let start = 0; start < text.length; start++) {
    let node = roots[text.charCodeAt(start)];
    for (let at = start + 1; node; at++) {
      found |= node.patterns;
      const code = at < text.length ? text.charCodeAt(at) : 0;
      node = node.hints & (1 << code) ? node.next.get(code) : undefined;
    }
  }
  return found;
}
