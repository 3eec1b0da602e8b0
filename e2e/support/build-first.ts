import { execFileSync } from 'node:child_process';

export default function buildFirst(): void {
  execFileSync(process.execPath, ['scripts/build.ts'], { stdio: 'inherit' });
}
