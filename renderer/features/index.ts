import type { Feature } from '../app/index.ts';
import { chats } from './chats/index.ts';
import { entities } from './entities/index.ts';
import { forget } from './forget/index.ts';
import { memory } from './memory/index.ts';
import { notes } from './notes/index.ts';
import { quarantine } from './quarantine/index.ts';
import { recall } from './recall/index.ts';
import { replace } from './replace/index.ts';
import { review } from './review/index.ts';
import { setup } from './setup/index.ts';
import { source } from './source/index.ts';
import { switcher } from './switcher/index.ts';
import { transfer } from './transfer/index.ts';

/** In the order of the sidebar. */
export const features: Feature[] = [
  switcher,
  memory,
  review,
  quarantine,
  chats,
  recall,
  notes,
  entities,
  forget,
  replace,
  transfer,
  source,
  setup,
];
