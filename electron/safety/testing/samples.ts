import { readFileSync } from 'node:fs';

export interface Sample {
  heading: string;
  text: string;
  /** The text with its secret between ⟦ and ⟧. */
  marked: string;
}

export function readSamples(name: 'dangerous' | 'harmless'): Sample[] {
  const samples: Sample[] = [];
  let heading = '';
  for (const line of readFileSync(new URL(`${name}.txt`, import.meta.url), 'utf8').split('\n')) {
    if (/^\[[a-z ]+\]$/.test(line)) heading = line.slice(1, -1);
    else if (line && heading) {
      const marked = line
        .replaceAll('\\n', '\n')
        .replace(/\\u\{(\w+)\}/g, (_, hex: string) => String.fromCodePoint(Number.parseInt(hex, 16)));
      samples.push({ heading, marked, text: marked.replace(/[⟦⟧]/g, '') });
    }
  }
  return samples;
}
