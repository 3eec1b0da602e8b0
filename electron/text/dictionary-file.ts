import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { packageRoot } from '../platform/package-root.ts';
import { memo } from './memo.ts';

/** Sorted lines of `key<TAB>values`, kept as one string: quick to load and small in memory. */
export const readDictionary = memo((name): string =>
  gunzipSync(readFileSync(join(packageRoot, 'resources', 'dictionaries', `${name}.gz`))).toString(),
);
