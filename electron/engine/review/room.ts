/**
 * The array, or a much longer copy if it is too short. Pages that are never written take no RAM, whereas the many
 * copies that small steps leave behind do.
 */
export function roomFor(array: Int32Array, length: number): Int32Array {
  if (length <= array.length) return array;
  const larger = new Int32Array(4 * length);
  larger.set(array);
  return larger;
}
