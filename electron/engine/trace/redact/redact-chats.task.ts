import { serveTask } from '../../../platform/serve-task.ts';
import { redactChats } from './chats.ts';

serveTask(redactChats);
