import { readFile } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { packageRoot } from '../platform/package-root.ts';

const TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.svg': 'image/svg+xml',
};

/** `connect` is what the page may fetch: its own server under `serve`, and nothing in Electron. */
export function securityHeaders(connect: "'self'" | "'none'"): Record<string, string> {
  const policy = [
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "img-src 'self' data:",
    `connect-src ${connect}`,
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
  ];
  return {
    'Content-Security-Policy': policy.join('; '),
    'Cache-Control': 'no-store',
    'Cross-Origin-Opener-Policy': 'same-origin',
    'Cross-Origin-Resource-Policy': 'same-origin',
    'Referrer-Policy': 'no-referrer',
    'X-Content-Type-Options': 'nosniff',
  };
}

/** A file of the built renderer. Its folder is flat, so no path with a second slash names one. */
export async function readAsset(
  pathname: string,
): Promise<{ body: Buffer<ArrayBuffer>; type: string } | undefined> {
  const name = pathname === '/' ? 'index.html' : /^\/([\w-]+\.\w+)$/.exec(pathname)?.[1];
  const type = name && TYPES[extname(name)];
  if (!name || !type) return undefined;
  const body = await readFile(join(packageRoot, 'dist', 'renderer', name)).catch(() => undefined);
  return body && { body, type };
}
