/** Input past these is refused at once. Text is counted in code points. docs/reference/limits.md lists them. */
export const LIMITS = {
  factText: 1_000,
  tags: 1_000,
  query: 4_000,
  /** A message to recall for or observe, a note, a conversation turn. */
  message: 100_000,
  path: 4_096,
  name: 256,
  /** Facts in one bulk action. */
  batch: 10_000,
  /** Texts or words typed into one trace. */
  traceTexts: 20,
  /** Rows in one page of the window's table. */
  page: 500,
  /** Items of the review inbox that are listed at once. */
  reviewItems: 200,
  /** One request over IPC or HTTP, or one line of `call`. */
  requestBytes: 4 * 1024 * 1024,
  /** A table, list or notes file to import. */
  importBytes: 32_000_000,
  importLines: 500_000,
  importFacts: 100_000,
  /** A JSON archive, which is read as one string. */
  archiveBytes: 500_000_000,
  /** A file that a browser sends for import. In base64 it must fit one request. */
  uploadBytes: 3_000_000,
} as const;
