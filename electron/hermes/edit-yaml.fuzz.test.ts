import fc from 'fast-check';
import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { FUZZ_SCALE } from '../testing/fuzz-scale.ts';
import { parseConfig, valueAt } from './config.ts';
import { setYamlValue } from './edit-yaml.ts';

const KEYS = ['plugins', 'hermes-memory-store', 'scope'];
const leaf = fc.oneof(
  fc.constantFrom(null, true, 3, 'word', 'two\nlines\n', 'a: b'),
  fc.constant(['a', { b: 1 }]),
);
const mapWith = (key: string, value: fc.Arbitrary<unknown>): fc.Arbitrary<object> =>
  fc.record({ before: leaf, [key]: value, after: leaf }, { requiredKeys: [], noNullPrototype: true });
const config = mapWith(
  'plugins',
  fc.option(mapWith('hermes-memory-store', fc.option(mapWith('scope', fc.constantFrom('user', null))))),
);
const style = fc.record({
  indent: fc.constantFrom(2, 3, 4),
  indentSeq: fc.boolean(),
  nullStr: fc.constantFrom('', '~', 'null'),
  collectionStyle: fc.constantFrom('any', 'any', 'flow'),
});

test('an edit of any layout succeeds and keeps every comment', () => {
  const property = fc.property(config, style, fc.boolean(), fc.boolean(), (values, options, crlf, ended) => {
    const commented = stringify(values, { ...options, aliasDuplicateObjects: false }).replace(
      /^(\w+:)/gm,
      '# about\n$1',
    );
    const text = (ended ? commented : `${commented}# end`).replaceAll('\n', crlf ? '\r\n' : '\n');
    const edited = setYamlValue(text, 'config.yaml', KEYS, 'chat');
    expect(valueAt(parseConfig(edited, '').values, KEYS)).toBe('chat');
    expect(edited.match(/# \w+/g)).toEqual(text.match(/# \w+/g));
  });
  fc.assert(property, { seed: 3, numRuns: 300 * FUZZ_SCALE });
});
