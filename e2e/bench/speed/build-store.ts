import { add, change, Store } from '../../../electron/sources/facts/store/index.ts';
import { addDays, type Day } from '../../../shared/days.ts';
import { CATEGORIES } from '../../../shared/facts.ts';
import { LANGUAGES, seeded, Texts } from './texts.ts';

export const FIRST_DAY: Day = '2024-01-01';
export const DAYS = 600;
const FACTS_PER_WRITE = 2_000;

/** Adds facts and changes each twice, through the store's own code, so links and vectors are real. */
export async function buildStore(path: string, facts: number): Promise<void> {
  const store = Store.open(path, { create: true });
  store.db.pragma('synchronous = OFF');
  const [texts, random] = [new Texts(1), seeded(2)];
  for (let first = 0; first < facts; first += FACTS_PER_WRITE) {
    await store.write((tx) => {
      for (let at = first; at < Math.min(facts, first + FACTS_PER_WRITE); at++) {
        const [language = 'en', name] = [LANGUAGES[at % LANGUAGES.length], texts.name(facts / 10)];
        let day = Math.floor((at / facts) * DAYS * 0.8);
        const nextVersion = (): { content: string; validFrom: Day | undefined } => {
          day += 1 + Math.floor(random() * DAYS * 0.09);
          const today = addDays(FIRST_DAY, day);
          tx.setClock(new Date(`${today}T12:00:00Z`));
          return { content: texts.fact(language, name), validFrom: random() < 0.7 ? today : undefined };
        };
        const { factId } = add(tx, { ...nextVersion(), category: CATEGORIES[at % CATEGORIES.length] });
        change(tx, { factId, ...nextVersion() });
        change(tx, { factId, ...nextVersion() });
      }
    });
  }
  narrowVectors(store);
  store.close();
}

/** We write float64, which every provider reads. An agent's file has the plugin's float32, at half the size. */
function narrowVectors({ db }: Store): void {
  db.function('narrow', (blob) => {
    const wide = new Float64Array(new Uint8Array(blob as Buffer).buffer);
    return Buffer.concat([Buffer.from('HRR1'), Buffer.from(Float32Array.from(wide).buffer)]);
  });
  db.exec('UPDATE facts SET hrr_vector = narrow(hrr_vector); VACUUM');
}
