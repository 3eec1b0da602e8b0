import { protocol, type Session, session } from 'electron';
import { readAsset, securityHeaders } from '../web/assets.ts';

export const APP_URL = 'app://palimpsest/';

/** Must run before the app is ready. */
export function registerScheme(): void {
  protocol.registerSchemesAsPrivileged([{ scheme: 'app', privileges: { standard: true, secure: true } }]);
}

/** The spellchecker would fetch its dictionaries from Google. */
export function silence(target: Session): void {
  target.setSpellCheckerEnabled(false);
  if (process.platform !== 'darwin') target.setSpellCheckerLanguages([]);
}

async function respond({ url }: Request): Promise<Response> {
  const asset = url.startsWith(APP_URL) ? await readAsset(new URL(url).pathname) : undefined;
  if (!asset) return new Response('Not found', { status: 404 });
  return new Response(asset.body, { headers: { ...securityHeaders("'none'"), 'Content-Type': asset.type } });
}

/** A session that lives in memory, has no permission, and can load nothing but our own page. */
export function createSession(): Session {
  // With no `persist:` before its name, nothing of it reaches the disk.
  const own = session.fromPartition('palimpsest', { cache: false });
  own.protocol.handle('app', respond);
  own.setPermissionRequestHandler((_contents, _permission, answer) => answer(false));
  own.setPermissionCheckHandler(() => false);
  own.webRequest.onBeforeRequest(({ url }, answer) => {
    answer({ cancel: ![APP_URL, `blob:${APP_URL}`, 'devtools://'].some((start) => url.startsWith(start)) });
  });
  return own;
}
