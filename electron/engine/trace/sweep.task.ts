import { serveTask } from '../../platform/serve-task.ts';
import { sweep } from './sweep.ts';

// Before SQLite is loaded, so that a database can be opened as immutable.
process.env.SQLITE_USE_URI = '1';
serveTask(sweep);
