const MOST_ENTRIES = 20_000;

/** A copy that does not keep alive the longer string that `text` may be a slice of. */
export const detach = (text: string): string => (text.length < 13 ? text : Buffer.from(text).toString());

/** Remembers a pure function's answers, starting afresh when there are many. */
export function memo<Result>(compute: (key: string) => Result): (key: string) => Result {
  const known = new Map<string, Result>();
  return (key) => {
    let result = known.get(key);
    if (result === undefined) {
      if (known.size >= MOST_ENTRIES) known.clear();
      const own = detach(key);
      result = compute(own);
      known.set(own, result);
    }
    return result;
  };
}

/** Makes a value when it is first needed. */
export function lazy<Value>(make: () => Value): () => Value {
  let value: Value | undefined;
  return () => (value ??= make());
}
