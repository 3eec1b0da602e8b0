import { useEffect, useEffectEvent } from 'react';
import type { ImportSource } from '../../../shared/contract/transfer.ts';
import { Failure } from '../../../shared/failure.ts';
import { LIMITS } from '../../../shared/limits.ts';
import { bridge } from '../../app/index.ts';
import { fileName, formatBytes } from '../../ui/index.ts';

/** A file that was dropped or chosen in a browser, or a path. */
export type Picked = File | string;

/** "Copy as path" on Windows adds quotes. */
export const typedPath = (typed: string): string => typed.trim().replace(/^"(.+)"$/, '$1');

export const nameOf = (picked: Picked): string =>
  typeof picked === 'string' ? fileName(picked) : picked.name;

function toBase64(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(';base64,')[1] ?? '');
    reader.onerror = () =>
      reject(new Failure('unreadable', `${file.name} could not be read. Choose it again.`));
    reader.readAsDataURL(file);
  });
}

/** A browser does not tell where a file is, and may be on another machine, so it sends the bytes. */
export async function toSource(picked: Picked): Promise<ImportSource> {
  if (typeof picked === 'string') return { path: picked };
  const path = bridge.desktop?.pathOf(picked);
  if (path) return { path };
  if (picked.size > LIMITS.uploadBytes) {
    throw new Failure(
      'too_long',
      `${picked.name} is over the ${formatBytes(LIMITS.uploadBytes)} that a browser can send. Copy it to the machine where Palimpsest is running, and give its path.`,
    );
  }
  return { name: picked.name, base64: await toBase64(picked) };
}

/** Takes a file dropped anywhere on the window, before the shell sees it. */
export function useDrop(take: (file: File) => void, wanted = (_file: File): boolean => true): void {
  const onDrop = useEffectEvent((event: DragEvent) => {
    const file = event.dataTransfer?.files[0];
    if (!file || !wanted(file)) return;
    event.preventDefault();
    take(file);
  });
  useEffect(() => {
    const listener = (event: DragEvent): void => onDrop(event);
    window.addEventListener('drop', listener, true);
    return () => window.removeEventListener('drop', listener, true);
  }, []);
}
