// Writes an earlier turn's block again from its ids. It reads the same for as long as memory does.

import { existsSync } from 'node:fs';
import type { Version } from '../../../shared/facts.ts';
import { isQuarantined } from '../../../shared/findings.ts';
import type { Profile } from '../../../shared/hermes.ts';
import { type NoteFile, splitTag } from '../../../shared/notes.ts';
import { listStores } from '../../hermes/store-paths.ts';
import { screen } from '../../safety/screen.ts';
import { readFact } from '../../sources/facts/store/index.ts';
import { readNoteFile } from '../../sources/notes/note-file.ts';
import { notePath } from '../../sources/notes/read-notes.ts';
import { lazy, memo } from '../../text/memo.ts';
import type { Engine } from '../engine.ts';
import { lineOf } from '../recall/block.ts';
import { currentOfFact } from '../recall/recall.ts';
import { type ChatStore, unlessFailing } from './chat-store.ts';
import type { GivenTurn } from './given-log.ts';
import { noteLine, type OwnBlock, ownBody } from './own-block.ts';

const MOST_REMEMBERED = 10_000;

export class GivenLines {
  readonly #engine: Engine;
  /** By hash, the wordings that this process has given, so that answers which quote a superseded one are found. */
  readonly #wordings = new Map<string, string>();
  readonly #isWithheld = memo((text) => isQuarantined(screen(text)));

  constructor(engine: Engine) {
    this.#engine = engine;
  }

  remember(versions: Version[]): void {
    if (this.#wordings.size > MOST_REMEMBERED) this.#wordings.clear();
    for (const { content } of versions) this.#wordings.set(this.#engine.state.hash(content), content);
  }

  /** For one request. */
  writer(profile: Profile, { path, identity }: ChatStore): (turn: GivenTurn) => OwnBlock {
    const engine = this.#engine;
    const hash = memo((text) => engine.state.hash(text));
    const stores = lazy(() => listStores(profile).map((store) => store.path));
    // In a session that people share, each turn was given its own speaker's facts.
    const sourceOf = memo((store) => {
      const file = path && hash(path) === store ? path : stores().find((other) => hash(other) === store);
      return (file && existsSync(file) && unlessFailing(() => engine.facts(file))) || null;
    });
    const notesIn = memo((file) => {
      const entries = unlessFailing(() => readNoteFile(notePath(profile, file as NoteFile)).entries) ?? [];
      return entries.map((entry) => splitTag(entry).text);
    });
    return ({ store: storeHash, facts, notes, typed }) => {
      const source = facts.length + notes.length > 0 ? sourceOf(storeHash) : null;
      const outdated: string[] = [];
      const factLines = facts.flatMap(({ id, wording, trust }) => {
        const now = source?.store.read(() => currentOfFact(source.store, id));
        const then = this.#wordings.get(wording);
        if (source && then && then !== now?.version.content) outdated.push(then);
        if (!source || !now || this.#isWithheld(now.version.content)) return [];
        return lineOf(
          { ...now, trust },
          { settings: source.settings, today: source.store.today(), identity },
        );
      });
      const noteLines = notes.flatMap(({ wording, tier, place }) => {
        const texts =
          typeof place === 'number'
            ? [source?.store.read(() => readFact(source.store, place)?.content) ?? '']
            : notesIn(place);
        return texts
          .filter((text) => hash(text) === wording)
          .slice(0, 1)
          .map((text) => noteLine(tier, text));
      });
      return { body: ownBody(factLines, noteLines), typed, isRewritten: true, outdated };
    };
  }
}
