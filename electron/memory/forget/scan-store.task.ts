import { serveTask } from '../../isolate/serve-task.ts';
import { scanStore } from './scan.ts';

serveTask(scanStore);
