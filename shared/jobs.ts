export interface Progress {
  /** What is being done, with no memory text. */
  label: string;
  done: number;
  /** Absent while it is unknown. */
  total?: number;
}
