import { readFileSync, statSync } from 'node:fs';
import { Failure } from '../../../shared/failure.ts';
import type { RedisTarget } from './address.ts';
import { RedisConnection } from './connection.ts';

const MAX_CA_BYTES = 1024 * 1024;

/** Connects now, so that a wrong address or password is reported at once. The caller closes it. */
export async function connectRedis({
  caFile,
  ...target
}: Omit<RedisTarget, 'ca'> & { caFile?: string }): Promise<RedisConnection> {
  const redis = new RedisConnection({ ...target, ca: caFile && readCertificates(caFile) });
  try {
    await redis.send('SCAN', '0', 'COUNT', '1');
    return redis;
  } catch (error) {
    await redis.close();
    throw error;
  }
}

function readCertificates(path: string): string {
  try {
    const stats = statSync(path);
    const pem = stats.isFile() && stats.size <= MAX_CA_BYTES ? readFileSync(path, 'utf8') : '';
    if (pem.includes('-----BEGIN CERTIFICATE-----')) return pem;
  } catch {
    throw new Failure('unreadable', `The CA certificate ${path} cannot be read.`);
  }
  throw new Failure('bad_config', `${path} is not a certificate in PEM format of at most 1 MB.`);
}
