import type { Span } from './facts.ts';

export type FindingKind = 'credential' | 'image' | 'markup' | 'instruction' | 'invisible' | 'shape';

/** One thing that the screen noticed in a text. */
export interface Finding extends Span {
  /** Stable, such as `credential_value`. */
  code: string;
  kind: FindingKind;
  /** For people. It never quotes the text. */
  reason: string;
  /** The plugin keeps a fact with this out of automatic recall. */
  withheld: boolean;
  /** It could leak a secret or steer the model. */
  dangerous: boolean;
  /** We refuse to write it. */
  refused: boolean;
  /** The span is a secret, to be masked until revealed. */
  secret: boolean;
}
