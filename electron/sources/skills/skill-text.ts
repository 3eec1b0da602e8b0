// What is in a SKILL.md.

import { isMap, parseDocument } from 'yaml';
import type { Span } from '../../../shared/facts.ts';
import type { Finding } from '../../../shared/findings.ts';
import { screen } from '../../safety/screen.ts';

const FRONT_MATTER = /^---[ \t]*\n(.*?)\n---[ \t]*(?:\n|$)/s;

interface FrontMatter {
  name?: string;
  description?: string;
  /** Where the body begins. */
  end: number;
}

export function frontMatterOf(content: string): FrontMatter {
  const [whole = '', yaml = ''] = FRONT_MATTER.exec(content) ?? [];
  const document = parseDocument(yaml, { logLevel: 'silent' });
  const field = (key: string): string | undefined =>
    (document.errors.length === 0 && isMap(document.contents) && String(document.get(key) ?? '').trim()) ||
    undefined;
  return { name: field('name'), description: field('description'), end: whole.length };
}

/** Its description, its paragraphs, and then its front matter, which has its name and tags. */
export function partsOf(content: string): Span[] {
  const { description = '', end } = frontMatterOf(content);
  const paragraphs = [...content.slice(end).matchAll(/\S.*(?:\n[^\S\n]*\S.*)*/g)].map((found) => ({
    start: end + found.index,
    end: end + found.index + found[0].length,
  }));
  const at = description ? content.slice(0, end).indexOf(description, content.indexOf('description:')) : -1;
  return [...(at < 0 ? [] : [{ start: at, end: at + description.length }]), ...paragraphs, { start: 0, end }];
}

/** Why Hermes's own tool would refuse the text, if it would. */
export function faultOf(content: string): string | undefined {
  const { name, description, end } = frontMatterOf(content);
  if (!name || !description)
    return 'A skill must start with a block of valid YAML between two lines of ---, with a name and a description.';
  return content.slice(end).trim()
    ? undefined
    : 'A skill needs some text below its --- block. To be rid of it, forget it.';
}

const LEAKS_OR_CONCEALS = ['prompt_request', 'credential_request', 'exfiltration', 'concealment'];

/** A skill is instructions by nature, so only secrets, hidden characters and orders to leak or conceal count. */
export const screenSkill = (content: string): Finding[] =>
  screen(content, {
    only: ({ code, kind, secret }) => secret || kind === 'invisible' || LEAKS_OR_CONCEALS.includes(code),
  }).filter(({ dangerous }) => dangerous);
