import { serveTask } from '../isolate/serve-task.ts';
import { sweep } from './sweep.ts';

serveTask(sweep);
