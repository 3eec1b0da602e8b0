import { serveTask } from '../../../platform/serve-task.ts';
import { scanStore } from './scan.ts';

serveTask(scanStore);
