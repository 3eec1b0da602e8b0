import type { SkillWrite } from '../../hermes/chats/writes.ts';
import { close, exactly, type Line, type Moment, openStint, reword, settle } from './lines.ts';
import type { Written } from './replay-notes.ts';

/** A result is stored a moment after its file is written, and some file systems round times up. */
const CLOCK_SLACK_MS = 2_000;

const withLineFeeds = (text: string): string => text.replaceAll('\r\n', '\n');

/** Undefined where the outcome cannot be known: Hermes also patches text that only resembles `oldText`. */
function patched(text: string | undefined, patch: SkillWrite & { action: 'patch' }): string | undefined {
  const parts = text?.split(withLineFeeds(patch.oldText)) ?? [];
  const fits = patch.everywhere ? parts.length > 1 : parts.length === 2;
  return fits ? parts.join(withLineFeeds(patch.newText)) : undefined;
}

/** One skill's writes, by time, and then how it stands: its text if it is there, and since when at the latest. */
export function replaySkill(
  writes: Written<SkillWrite>[],
  now: { text: string | undefined; at: number },
): Line {
  const line: Line = [];
  /** The last write, if its text is not known. */
  let unknown: Moment | undefined;
  for (const { write, at, by } of writes) {
    const moment = exactly(at, { ...by, via: 'skill' });
    const before = openStint(line)?.text;
    const text =
      write.action === 'patch'
        ? patched(before, write)
        : write.action === 'remove'
          ? undefined
          : write.content;
    if (text === undefined) close(line, moment);
    else reword(line, withLineFeeds(text), moment, write.action !== 'add' && before === undefined);
    unknown = write.action === 'patch' && text === undefined ? moment : undefined;
  }
  if (!unknown || now.text === undefined) settle(line, now.text, now.at);
  else {
    const isUntouched = now.at <= unknown.at + CLOCK_SLACK_MS;
    reword(line, now.text, isUntouched ? unknown : { after: unknown.at, at: now.at }, true);
  }
  return line;
}
