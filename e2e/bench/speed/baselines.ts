import Sqlite from 'better-sqlite3';
import { runPython, scratchHome } from '../../../electron/testing/hermes.ts';
import { type Figures, median, timeEach } from './measure.ts';
import { comparedQueries, newFacts, PAGE, sliderDays } from './workload.ts';

// The unary plus keeps SQLite off an index that would make this slower.
const ON_DAY = `FROM fact_versions WHERE +status != 'corrected'
  AND (valid_from IS NULL OR valid_from <= @day) AND (valid_to IS NULL OR valid_to > @day)`;
const KNOWN = `(valid_from IS NOT NULL OR recorded_on <= @day)
  AND (valid_to IS NULL OR valid_to_exact OR recorded_on >= @day)`;

/** A slider step as plain SQL on the file: one page and the two counts. */
export async function sqlBaseline(path: string): Promise<Figures> {
  const db = new Sqlite(path);
  const page = db.prepare(`SELECT * ${ON_DAY} AND ${KNOWN} ORDER BY recorded_at DESC LIMIT ${PAGE}`);
  const counts = db.prepare(`SELECT count(*), sum(${KNOWN}) ${ON_DAY}`);
  const steps = await timeEach(sliderDays(15), (day) => [page.all({ day }), counts.get({ day })]);
  db.close();
  return { sqlStep: median(steps) };
}

const TIME_PROVIDER = `
import os, time
from plugins.memory import load_memory_provider
provider = load_memory_provider("holographic")
provider.initialize("bench", hermes_home=os.environ["HERMES_HOME"], platform="cli")
def timed(call):
    start = time.perf_counter()
    answer = json.loads(provider.handle_tool_call("fact_store", call))
    assert "error" not in answer, answer
    return 1000 * (time.perf_counter() - start)
result = [[timed(call) for call in calls] for calls in data]
provider.shutdown()`;

/** The provider that comes with Hermes reads only float64. */
function widenVectors(path: string): void {
  const db = new Sqlite(path);
  db.function('widen', (blob) => {
    const narrow = new Float32Array(new Uint8Array((blob as Buffer).subarray(4)).buffer);
    return Buffer.from(Float64Array.from(narrow).buffer);
  });
  db.exec('UPDATE facts SET hrr_vector = widen(hrr_vector) WHERE length(hrr_vector) % 8 = 4');
  db.close();
}

/** The real Hermes's own provider, timed inside its process. It adds to the file. */
export function hermesBaseline(path: string): Figures {
  widenVectors(path);
  const config = `memory:\n  provider: holographic\nplugins:\n  hermes-memory-store:\n    db_path: ${JSON.stringify(path)}\n`;
  const searches = comparedQueries().map((query) => ({
    action: 'search',
    query,
  }));
  const adds = newFacts(0, 5).map((content) => ({ action: 'add', content }));
  const home = scratchHome({ 'config.yaml': config });
  const [, search = [], add = []] = runPython<number[][]>(home, TIME_PROVIDER, [searches, searches, adds]);
  return { hermesSearch: median(search), hermesAdd: median(add) };
}
