import crypto from 'node:crypto';
import { splitOnWhitespace, strip } from '../../../../shared/unicode.ts';

/** A holographic reduced representation: one angle in [0, 2π) per dimension. */
export type Phases = Float64Array;

export const ROLE_CONTENT = '__hrr_role_content__';
export const ROLE_ENTITY = '__hrr_role_entity__';

const TURN = 2 * Math.PI;
/** An atom's angles are whole steps of a turn. */
const STEPS = 65_536;
const CACHED_ATOMS = 4_096;
const FLOAT32_PREFIX = 'HRR1';

/** The one-shot form is several times faster, but Node 18 lacks it. A character of the result is a byte. */
const sha256 = (text: string): string =>
  crypto.hash?.('sha256', text, 'binary') ?? crypto.createHash('sha256').update(text).digest('binary');

// Two generations, so that common words outlive a run of rare ones.
let recentAtoms = new Map<string, Uint16Array>();
let olderAtoms = new Map<string, Uint16Array>();

function hashSteps(word: string, dim: number): Uint16Array {
  const steps = new Uint16Array(dim);
  for (let start = 0; start < dim; start += 16) {
    const bytes = sha256(`${word}:${start / 16}`);
    for (let at = 0; at < Math.min(16, dim - start); at++) {
      steps[start + at] = bytes.charCodeAt(2 * at) | (bytes.charCodeAt(2 * at + 1) << 8);
    }
  }
  return steps;
}

function stepsOf(word: string, dim: number): Uint16Array {
  const cached = recentAtoms.get(word) ?? olderAtoms.get(word);
  const steps = cached?.length === dim ? cached : hashSteps(word, dim);
  if (recentAtoms.size >= CACHED_ATOMS) [olderAtoms, recentAtoms] = [recentAtoms, new Map()];
  recentAtoms.set(word, steps);
  return steps;
}

let circle: Float64Array | undefined;

/** The (x, y) of every step, interleaved. */
function unitCircle(): Float64Array {
  if (circle) return circle;
  circle = new Float64Array(2 * STEPS);
  for (let step = 0; step < STEPS; step++) {
    circle[2 * step] = Math.cos((step * TURN) / STEPS);
    circle[2 * step + 1] = Math.sin((step * TURN) / STEPS);
  }
  return circle;
}

/** Adds the unit vectors of an atom, turned by another, to interleaved (x, y) sums. */
function accumulate(sums: Float64Array, steps: Uint16Array, turn: Uint16Array): void {
  const points = unitCircle();
  for (let at = 0; at < steps.length; at++) {
    const point = 2 * (((steps[at] as number) + (turn[at] as number)) & (STEPS - 1));
    (sums[2 * at] as number) += points[point] as number;
    (sums[2 * at + 1] as number) += points[point + 1] as number;
  }
}

/** For an angle less than one turn out of range. */
function wrap(angle: number): number {
  const raised = angle < 0 ? angle + TURN : angle;
  return raised >= TURN ? raised - TURN : raised;
}

function anglesOf(sums: Float64Array): Phases {
  const phases = new Float64Array(sums.length / 2);
  for (let at = 0; at < phases.length; at++)
    phases[at] = wrap(Math.atan2(sums[2 * at + 1] ?? 0, sums[2 * at] ?? 0));
  return phases;
}

function sumWords(text: string, dim: number, role: Uint16Array): Float64Array {
  const words = splitOnWhitespace(text.toLowerCase())
    .map((word) => strip(word, '.,!?;:"\'()[]{}'))
    .filter(Boolean);
  const sums = new Float64Array(2 * dim);
  for (const word of words.length > 0 ? words : ['__hrr_empty__']) accumulate(sums, stepsOf(word, dim), role);
  return sums;
}

export const atom = (word: string, dim: number): Phases =>
  Float64Array.from(stepsOf(word, dim), (step) => (step * TURN) / STEPS);

export const bind = (a: Phases, b: Phases): Phases => a.map((angle, at) => wrap(angle + (b[at] ?? 0)));

/** From -1 to 1; near 0 for unrelated vectors. */
export function similarity(a: Phases, b: Phases): number {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += Math.cos((a[at] ?? 0) - (b[at] ?? 0));
  return sum / a.length;
}

export const encodeText = (text: string, dim: number): Phases =>
  anglesOf(sumWords(text, dim, new Uint16Array(dim)));

export function encodeFact(content: string, entityNames: string[], dim: number): Phases {
  const sums = sumWords(content, dim, stepsOf(ROLE_CONTENT, dim));
  // The whole text weighs as much as one entity.
  for (let at = 0; at < sums.length; at += 2) {
    const x = sums[at] ?? 0;
    const y = sums[at + 1] ?? 0;
    const length = Math.sqrt(x * x + y * y) || 1;
    sums[at] = x / length;
    sums[at + 1] = y / length;
  }
  for (const name of entityNames)
    accumulate(sums, stepsOf(name.toLowerCase(), dim), stepsOf(ROLE_ENTITY, dim));
  return anglesOf(sums);
}

/** Bare float64, the one form that every release reads. */
export const toBlob = (phases: Phases): Buffer =>
  Buffer.from(phases.buffer, phases.byteOffset, phases.byteLength);

/** Reads either stored form. Undefined for anything else. */
export function fromBlob(blob: unknown): Phases | undefined {
  if (!Buffer.isBuffer(blob) || blob.length < 8) return undefined;
  // Copied, because a Buffer need not be aligned for floats.
  const { buffer } = new Uint8Array(blob);
  if (blob.toString('latin1', 0, 4) === FLOAT32_PREFIX && blob.length % 4 === 0) {
    return new Float64Array(new Float32Array(buffer, 4));
  }
  return blob.length % 8 === 0 ? new Float64Array(buffer) : undefined;
}
