const MEGABYTE = 1024 * 1024;

/** What lies past one of these is reported as unchecked. docs/reference/forgetting.md lists them. */
export const TRACE_LIMITS = {
  fileBytes: 1024 * MEGABYTE,
  databaseBytes: 8192 * MEGABYTE,
  /** All that one archive unpacks to, with the archives inside it. */
  unpackedBytes: 4096 * MEGABYTE,
  /** How many times its packed size a large member may claim to be. */
  packingRatio: 200,
  archiveMembers: 100_000,
  archiveDepth: 3,
  /** A database or zip inside an archive is opened in RAM, as we put no memory text on disk. */
  inRamBytes: 256 * MEGABYTE,
  /** Under any one folder of a home. */
  folderFiles: 20_000,
  /** Matches or conversations listed for one place. */
  listed: 1_000,
};

export type TraceLimits = typeof TRACE_LIMITS;

export function sizeLimit(bytes: number): string {
  const megabytes = bytes / MEGABYTE;
  return megabytes >= 1024 ? `${megabytes / 1024} GB` : `${Number(megabytes.toPrecision(3))} MB`;
}
