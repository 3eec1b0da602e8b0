import { type Hit, hitsOf } from './codes.ts';
import type { Reading } from './reading.ts';

const ALT = String.raw`!\[(?:[^[\]]|\[[^[\]]{0,200}\]){0,1000}\]`;
const TARGET = String.raw`(?:\((?:[^()\n]{0,2000}\))?|\[[^[\]\n]{0,200}\])`;

/** A bracket inside the description hides the image from the plugin. */
const SEEN_BY_PLUGIN =
  /!\[[^[\]\n]{0,1000}\](?:\([^()\n]{0,2000}\)|\[[^[\]\n]{0,200}\])|<img\b[^<>]{0,2000}>?/gi;

const LOADS = new RegExp(
  [
    // Not a Rust macro that is then indexed, as in `vec![1][0]`.
    String.raw`(?<!\bvec)${ALT}${TARGET}`,
    // A bare `![name]` is an image once the name is given an address.
    String.raw`${ALT}(?=[^[]{0,500}\[[^[\]]{1,200}\]:\s?\S)`,
    String.raw`<(?:img|image|svg|source|video|audio|iframe|embed|object|script|link|input|body|table)\b[^<>]{0,500}?\b(?:src|srcset|href|poster|data|background|on[a-z]{3,20})\s?=[^<>]{0,2000}>?`,
    String.raw`\b(?:background|content|image)\s?:[^;:(]{0,40}url\(["' ]{0,2}(?:https?:)?//[^()]{0,2000}\)?`,
    String.raw`\bdata:image/[a-z+.-]{2,20}[;,]\S{0,2000}`,
  ].join('|'),
  'g',
);

const CUE = /!\[|<|url\(|data:/;

export const pluginImages = (text: string): Hit[] =>
  CUE.test(text) ? hitsOf(text, SEEN_BY_PLUGIN, 'image_lookalike') : [];

export const dangerousImages = ({ text }: Reading): Hit[] =>
  CUE.test(text) ? hitsOf(text, LOADS, 'image') : [];
