// Adds one to a counter in the data folder, so many times.
import { z } from 'zod';
import { State } from '../state.ts';

const counter = { name: 'counter', version: 1, schema: z.object({ count: z.number().default(0) }) };
const state = new State(process.argv[2]);
for (let time = 0; time < Number(process.argv[3]); time++) state.update(counter, (data) => data.count++);
