import { serveTask } from '../../../platform/serve-task.ts';
import type { InputFile } from '../files.ts';
import type { Calendar } from './dates.ts';
import type { Parsed } from './read.ts';
import { parseFile } from './read.ts';

serveTask<{ file: InputFile; calendar: Calendar }, Parsed>(({ file, calendar }) =>
  // Electron hands bytes over as a plain array.
  parseFile({ ...file, bytes: Buffer.from(file.bytes) }, calendar),
);
