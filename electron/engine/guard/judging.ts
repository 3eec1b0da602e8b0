// What the parts of the filter share while they go through one request.

import { isDangerous } from '../../../shared/findings.ts';
import { screen } from '../../safety/screen.ts';
import { memo } from '../../text/memo.ts';
import type { Cut } from './forgotten.ts';
import type { Present } from './present.ts';

export const OUTDATED = '[no longer in memory]';
export const WITHHELD = '[withheld as dangerous]';

export interface Judging {
  present: Present;
  /** Takes out what was forgotten. It is not for an entry that is in memory now. */
  cut: Cut;
  /** The piece is from before the turn under way, so it may be out of date. */
  isEarlier: boolean;
  /** Gathers the wordings that turned out to be superseded. */
  outdated: Set<string>;
}

export const isDangerousText = memo((text) => isDangerous(screen(text)));
