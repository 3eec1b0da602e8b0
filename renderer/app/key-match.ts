type KeyPress = Pick<KeyboardEvent, 'key' | 'code' | 'ctrlKey' | 'metaKey' | 'altKey' | 'shiftKey'>;

/** A key press in the notation of `Command.keys`. */
export function chordOf(press: KeyPress): string {
  // On a Cyrillic or Greek layout, the key in the same place stands for the Latin letter.
  const foreign = /^\p{L}$/u.test(press.key) && !/^[a-z]$/i.test(press.key) && press.code.startsWith('Key');
  const key = press.key === ' ' ? 'space' : (foreign ? press.code.slice(3) : press.key).toLowerCase();
  // Signs such as ? and [ take Shift or AltGr on some layouts and not on others.
  const sign = /^[^a-z]$/.test(key);
  const altGraph = sign && press.altKey;
  const held = [
    (press.ctrlKey || press.metaKey) && !altGraph && 'mod',
    press.altKey && !sign && 'alt',
    press.shiftKey && !sign && 'shift',
  ];
  return [...held.filter(Boolean), key].join('+');
}
