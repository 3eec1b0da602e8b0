import { DEFAULT_WINDOW, MAX_WINDOW } from '../../../shared/conversations.ts';
import { Failure } from '../../../shared/failure.ts';
import { findPack, readMemoryBlock } from './pack.ts';
import type { ConversationSettings } from './types.ts';

export interface SettingsSources {
  /** An agent pack or its folder. By default AGENT_PACK_PATH, then ./agent-packs, then `cwd` itself. */
  pack?: string;
  env?: Record<string, string | undefined>;
  cwd?: string;
}

const VARIABLES = {
  backend: 'AGENT_MEMORY_BACKEND',
  window: 'AGENT_MEMORY_WINDOW',
  redisUrl: 'REDIS_URL',
} as const;

interface Setting {
  value: string;
  /** Where it was set, for a message. */
  from: string;
  /** A variable that the value needs and the environment lacks. */
  unset?: string;
}

/** Each setting comes from its variable if that is not empty, else from the pack, else its default. */
export function loadConversationSettings(sources: SettingsSources = {}): ConversationSettings {
  const { env = process.env, cwd = process.cwd() } = sources;
  const path = findPack(sources.pack ?? env.AGENT_PACK_PATH, cwd);
  const inPack = path ? readMemoryBlock(path) : () => undefined;
  const setting = (name: keyof typeof VARIABLES): Setting => {
    const variable = VARIABLES[name];
    const value = env[variable]?.trim();
    // `window: ${AGENT_MEMORY_WINDOW}` says only what holds anyway, so it may be left unset.
    if (value || inPack(name) === `\${${variable}}`) return { value: value ?? '', from: variable };
    return expand(inPack(name), `memory.${name} in ${path}`, env);
  };
  const backend = toBackend(setting('backend'));
  const url = setting('redisUrl');
  const redisUrl = backend === 'memory' && url.unset ? '' : resolved(url);
  return { backend, window: toWindow(setting('window')), ...(redisUrl && { redisUrl }) };
}

function expand(written: unknown, from: string, env: Record<string, string | undefined>): Setting {
  if (typeof written === 'object' && written !== null) {
    throw new Failure('bad_config', `${from} must be a single value.`);
  }
  let unset: string | undefined;
  const value = String(written ?? '').replace(/\$\{(\w+)\}/g, (placeholder, variable: string) => {
    const found = env[variable];
    if (typeof found === 'string') return found;
    unset ??= variable;
    return placeholder;
  });
  return { value: value.trim(), from, unset };
}

function resolved({ value, from, unset }: Setting): string {
  if (unset) throw new Failure('bad_config', `${from} needs the variable ${unset}, which is not set.`);
  return value;
}

function toBackend(setting: Setting): ConversationSettings['backend'] {
  const backend = resolved(setting).toLowerCase() || 'memory';
  if (backend === 'memory' || backend === 'redis') return backend;
  throw new Failure('bad_config', `${setting.from} must be "memory" or "redis".`);
}

function toWindow(setting: Setting): number {
  const value = resolved(setting);
  if (!value) return DEFAULT_WINDOW;
  if (/^\d+$/.test(value) && Number(value) <= MAX_WINDOW) return Number(value);
  throw new Failure('bad_config', `${setting.from} must be a whole number from 0 to ${MAX_WINDOW}.`);
}
