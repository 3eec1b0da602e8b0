// Whether an agent is at work in a home. Hermes takes no lock that says so, so this goes by its traces.

import { execFile } from 'node:child_process';
import { lstatSync, readFileSync, readlinkSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { promisify } from 'node:util';
import type { Profile } from '../../shared/hermes.ts';
import { valueAt } from './config.ts';
import { canonicalPath, isFile, namesIn, readJsonHint, statOf } from './files.ts';

/** Every Hermes process keeps these open for writing, from its start. */
const LOGS = ['agent.log', 'errors.log', 'gateway.log'];
const OWNER_WRITES = 0o200;
/** In /proc/PID/stat, counted from the end of the program's name. */
const START_TIME_FIELD = 19;

function isAlive(pid: number, startTime: unknown): boolean {
  try {
    process.kill(pid, 0);
    if (process.platform !== 'linux' || typeof startTime !== 'number') return true;
    // After a crash, another program may have come by the same id.
    const stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
    return Number(stat.slice(stat.lastIndexOf(')') + 2).split(' ')[START_TIME_FIELD]) === startTime;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

function gatewayOf(home: string): number[] {
  const record = readJsonHint(join(home, 'gateway.pid'));
  const pid = typeof record === 'number' ? record : valueAt(record, ['pid']);
  return typeof pid === 'number' && pid > 0 && isAlive(pid, valueAt(record, ['start_time'])) ? [pid] : [];
}

/** The root's gateway can serve other profiles too. */
function gatewaysOf({ name, home, root }: Profile): number[] {
  const served = valueAt(readJsonHint(join(root, 'gateway_state.json')), ['served_profiles']);
  return [...gatewayOf(home), ...(Array.isArray(served) && served.includes(name) ? gatewayOf(root) : [])];
}

function writesLog(descriptor: string, logs: string): boolean {
  try {
    const target = readlinkSync(descriptor);
    const name = LOGS.find((log) => basename(target).startsWith(log));
    if (!name || !(lstatSync(descriptor).mode & OWNER_WRITES)) return false;
    // A process in a container knows the file by another path.
    const [theirs, ours] = [statOf(descriptor), statOf(join(logs, name))];
    return dirname(target) === logs || (!!ours && theirs?.ino === ours.ino && theirs.dev === ours.dev);
  } catch {
    return false;
  }
}

function writersByProc(logs: string): number[] | undefined {
  const pids = namesIn('/proc').filter((name) => /^\d+$/.test(name));
  if (pids.length === 0) return undefined;
  return pids
    .filter((pid) => namesIn(`/proc/${pid}/fd`).some((fd) => writesLog(`/proc/${pid}/fd/${fd}`, logs)))
    .map(Number);
}

/** Undefined if the program could not be run. Finding nothing is exit code 1 to lsof. */
const outputOf = (program: string, args: string[]): Promise<string | undefined> =>
  promisify(execFile)(program, args, { timeout: 20_000, windowsHide: true }).then(
    ({ stdout }) => stdout,
    (error: { code?: unknown; stdout?: string }) => (error.code === 1 ? error.stdout : undefined),
  );

async function writersByLsof(logs: string): Promise<number[] | undefined> {
  const files = LOGS.map((name) => join(logs, name)).filter(isFile);
  if (files.length === 0) return [];
  const output = await outputOf(isFile('/usr/sbin/lsof') ? '/usr/sbin/lsof' : 'lsof', [
    '-Fpa',
    '--',
    ...files,
  ]);
  return output?.split(/^p/m).flatMap((own) => (/^a[wu]$/m.test(own) ? Number.parseInt(own, 10) : []));
}

/** Windows does not say who has a file open, so any Hermes counts. */
async function launchers(): Promise<number[] | undefined> {
  const output = await outputOf('tasklist', ['/fi', 'imagename eq hermes.exe', '/fo', 'csv', '/nh']);
  return output?.split('\n').flatMap((line) => /^"[^"]*","(\d+)"/.exec(line)?.slice(1).map(Number) ?? []);
}

async function writersOf(home: string): Promise<number[] | undefined> {
  if (process.platform === 'win32') return launchers();
  const logs = canonicalPath(join(home, 'logs'));
  // Another user's open files are hidden from us.
  if (![0, statOf(home)?.uid].includes(process.geteuid?.())) return undefined;
  return process.platform === 'linux' ? writersByProc(logs) : writersByLsof(logs);
}

/** The ids of the profile's running Hermes processes. Undefined if there is no telling. */
export async function runningAgents(profile: Profile): Promise<number[] | undefined> {
  const [gateways, writers] = [gatewaysOf(profile), await writersOf(profile.home)];
  return writers || gateways.length > 0 ? [...new Set([...gateways, ...(writers ?? [])])] : undefined;
}
