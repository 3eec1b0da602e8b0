import type { Finding } from './findings.ts';

export interface Turn {
  id: number;
  /** `user`, `assistant` or `tool`, as a rule. */
  role: string;
  /** Epoch milliseconds. */
  at: number;
  text: string;
  /** The tool whose answer this is. */
  tool: string | null;
  /** Each as its name, then its arguments. */
  calls: { name: string; text: string }[];
}

export interface Transcript {
  sessionId: string;
  title: string | null;
  platform: string | null;
  /** The turn that wrote the version. */
  anchorId: number;
  /** How it was found: it has the version's text, it is the nearest memory call, or it is just nearest.
   * `undone`: it wrote the version, and was then taken out of the conversation. */
  foundBy: 'text' | 'undone' | 'call' | 'time';
  turns: Turn[];
  /** The place of `turns` among all of them. */
  offset: number;
  total: number;
}

export interface ScreenedTurn extends Omit<Turn, 'calls'> {
  findings: Finding[];
  calls: (Turn['calls'][number] & { findings: Finding[] })[];
}

export type SourceConversation =
  | ({ state: 'found'; profile: string; turns: ScreenedTurn[] } & Omit<Transcript, 'turns'>)
  /** `no_history`: no Hermes profile with a state.db uses the store. */
  | { state: 'no_history' | 'pruned' };

export const TURNS_PER_PAGE = 40;
