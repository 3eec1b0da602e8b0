import { LISTED, UNDETERMINED } from './marks.ts';

export type Group = 'listed' | 'undetermined';

const BITS = { listed: LISTED, undetermined: UNDETERMINED };

/** The marked slots of an order, in two groups. Only the stretch that is asked for is ever gathered. */
export class Selection {
  readonly totals: Record<Group, number>;
  readonly marks: Uint8Array;
  readonly #order: Int32Array;
  readonly #descending: boolean;

  constructor(order: Int32Array, descending: boolean, marks: Uint8Array) {
    this.#order = order;
    this.#descending = descending;
    this.marks = marks;
    // Sums and not tests: on a past day the marks follow no pattern, and a branch costs several times more.
    let listed = 0;
    let undetermined = 0;
    for (let at = 0; at < order.length; at++) {
      const mark = marks[order[at] as number] as number;
      listed += mark & LISTED;
      undetermined += mark & UNDETERMINED;
    }
    this.totals = { listed: listed / LISTED, undetermined: undetermined / UNDETERMINED };
  }

  slots(group: Group, offset: number, limit: number): number[] {
    const [order, marks, bit] = [this.#order, this.marks, BITS[group]];
    const end = Math.min(offset + limit, this.totals[group]);
    const step = this.#descending ? -1 : 1;
    const slots: number[] = [];
    for (let at = this.#descending ? order.length - 1 : 0, seen = 0; seen < end; at += step) {
      const slot = order[at] as number;
      if ((marks[slot] as number) & bit && seen++ >= offset) slots.push(slot);
    }
    return slots;
  }
}
