// The app as the guard's process, with no window. It is a bundle of its own, so that a window's start does not parse it.

import { createReadStream, createWriteStream } from 'node:fs';
import { app } from 'electron';
import { serveGuard } from '../engine/guard/serve.ts';

app.disableHardwareAcceleration();
app.dock?.hide();

// By descriptor, as Electron on Windows gives an app no `process.stdin`.
const output = createWriteStream('', { fd: 1 }).on('error', () => app.exit());
void serveGuard(createReadStream('', { fd: 0 }), (line) => output.write(line)).finally(() =>
  output.end(() => app.exit()),
);
