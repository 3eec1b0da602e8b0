import type { Work } from '../platform/jobs.ts';
import { SharedWork } from '../platform/jobs.ts';
import type { Follower } from '../sources/source.ts';

/** A follower that is built when first wanted. */
export class Derived<T extends Follower> {
  /** Undefined until it has seen every entry. */
  ready: T | undefined;
  readonly #create: () => T | Promise<T>;
  readonly #through: (follower: Follower) => Follower;
  #building: SharedWork | undefined;

  /** `through` may put something between the entries and the follower. */
  constructor(create: () => T | Promise<T>, through = (follower: Follower): Follower => follower) {
    this.#create = create;
    this.#through = through;
  }

  /** Builds those that are not yet under way in one pass over the entries, which `follow` makes. */
  static async build(
    wanted: Derived<Follower>[],
    follow: (follower: Follower, work: Work) => Promise<void>,
    work: Work,
  ): Promise<void> {
    const unbuilt = wanted.filter(({ ready }) => !ready);
    const idle = unbuilt.filter((derived) => derived.#building?.stopped ?? true);
    if (idle.length > 0) {
      const building = new SharedWork(async (shared) => {
        const followers = await Promise.all(idle.map((derived) => derived.#create()));
        const inlets = idle.map((derived, at) => derived.#through(followers[at] as Follower));
        const update: Follower['update'] = (id, record) => {
          for (const follower of inlets) follower.update(id, record);
        };
        await follow({ update }, shared);
        for (const [at, derived] of idle.entries()) derived.ready = followers[at];
      });
      for (const derived of idle) derived.#building = building;
    }
    await Promise.all(
      [...new Set(unbuilt.map((derived) => derived.#building))].map((building) => building?.join(work)),
    );
  }
}
