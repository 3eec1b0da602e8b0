// The system prompt, which Hermes builds once for a chat: its notes and its list of skills.

import { DELIMITER, NOTE_FILES, splitTag } from '../../../shared/notes.ts';
import { notesInPrompt } from '../../hermes/chats/prompt-notes.ts';
import { frontMatterOf } from '../../sources/skills/skill-text.ts';
import { plainWords } from '../../text/fingerprints.ts';
import { type Judging, OUTDATED } from './judging.ts';

const SKILL_LIST = /<available_skills>.*?<\/available_skills>/s;
const SKILL_LINE = /^( +- )(\S+): (.+)$/gm;

function withPresentSkills(text: string, { present }: Judging): string {
  const line = (all: string, indent: string, name: string, shown: string): string => {
    const skill = present.skill(name);
    const description = skill && frontMatterOf(skill.content).description;
    // Hermes cuts a long description short.
    if (!description || plainWords(description).join('').startsWith(plainWords(shown).join(''))) return all;
    return `${indent}${name}: ${description.replace(/\s+/g, ' ').trim()}`;
  };
  return text.replace(SKILL_LIST, (list) => list.replace(SKILL_LINE, line));
}

/** Where a whole note stands, and not where another text quotes it. */
function positionOf(prompt: string, entry: string, from: number): number {
  const starts = ['═\n', DELIMITER].map((before) => {
    const at = prompt.indexOf(before + entry, from);
    return at < 0 ? Number.POSITIVE_INFINITY : at + before.length;
  });
  return Math.min(...starts);
}

/** A note that has left its file gives its place to those that have come since. A new note alone changes nothing. */
export function filterPrompt(prompt: string, judging: Judging): string {
  const { present, cut, outdated } = judging;
  const { notes } = notesInPrompt(prompt);
  let [filtered, from] = ['', 0];
  for (const file of NOTE_FILES.filter((name) => notes[name]).sort()) {
    const given = notes[file] ?? [];
    let fresh: string[] | undefined;
    for (const entry of given) {
      const at = positionOf(prompt, entry, from);
      if (!Number.isFinite(at)) continue;
      filtered += cut(withPresentSkills(prompt.slice(from, at), judging));
      from = at + entry.length;
      const isPresent = present.hasNote(file, entry);
      if (isPresent !== false) {
        filtered += isPresent ? entry : cut(entry);
        continue;
      }
      outdated.add(splitTag(entry).text);
      fresh ??= present.notesBesides(file, given);
      filtered += fresh.splice(0).join(DELIMITER) || OUTDATED;
    }
  }
  return filtered + cut(withPresentSkills(prompt.slice(from), judging));
}
