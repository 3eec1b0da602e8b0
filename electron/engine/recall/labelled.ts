// Facts in the style of a form: "Name: Sam. Location: Uruguay." They name no subject, and have no verb.

import type { EvidenceOptions, SearchIndex } from '../../index/words/search-index.ts';
import { labelsFor } from '../../text/profile-fields.ts';
import { meansSpeaker } from '../../text/speaker.ts';
import type { Word } from '../../text/words.ts';
import type { Verdict } from './gate.ts';
import type { Passage } from './passages.ts';
import type { Asked, Subjects } from './whom.ts';

const LABEL =
  /(?<=^|[.;,|\]:\n。；，：]|\s-\s)[\s*_•-]*(\p{L}[\p{L}\p{M}'’ ]{0,30}?)[\s*_]*(?:：|:(?!\/\/)|=)/gu;
/** A question with more words than this asks for more than a field. */
const MOST_WORDS = 2;
const CANDIDATES = 30;

export interface LabelRules extends Pick<EvidenceOptions, 'accept' | 'boost'> {
  textOf(id: number): string;
}

/** The facts that have a field for just what a question asks of the speaker, or of someone whom it names. */
export function labelledAnswers(
  index: SearchIndex,
  passage: Passage,
  { subjects, asked }: { subjects: Subjects; asked: Asked | undefined },
  { accept, boost, textOf }: LabelRules,
): Verdict[] {
  const sought = passage.words.filter((word) => !asked?.names.includes(word));
  const isAsked = passage.open && !passage.personal && (passage.aboutSpeaker || asked);
  if (!isAsked || sought.length === 0 || sought.length > MOST_WORDS) return [];
  const readings = sought.map((word) => [word, ...index.read(labelsFor(word).join(', '))]);
  const marks = readings.map((words) => index.highlighterOf(words, { loose: false }));

  function isAnswer(label: string): boolean {
    const spans = marks.map((mark) => mark(label));
    const isMarked = ({ start, end }: Word): boolean =>
      spans.flat().some((span) => span.start < end && span.end > start);
    const words = index.read(label).filter((word) => word.role === 'content' && !meansSpeaker(word));
    // Every word of the label counts: "File name" is not the speaker's name.
    return spans.every((found) => found.length > 0) && words.every(isMarked);
  }

  const { hits } = index.evidence(readings.flat(), { limit: CANDIDATES, accept, boost });
  return hits
    .filter(({ id }) => (asked ? asked.isNamedIn(id) : !subjects.isAboutSomeone(id)))
    .filter(({ id }) => [...textOf(id).matchAll(LABEL)].some(([, label = '']) => isAnswer(label)))
    .map(({ id, score }) => ({ id, score, passes: true, coverage: 1, held: sought, lacking: [] }));
}
