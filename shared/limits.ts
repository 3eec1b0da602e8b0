/** Input past these is refused at once. Text is counted in code points. docs/limits.md lists them. */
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
} as const;
