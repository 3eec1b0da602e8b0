export interface Progress {
  /** What is being done, with no memory text. */
  label: string;
  done: number;
  /** Absent while it is unknown. */
  total?: number;
}

/** The job under which an open memory's indexes are built, which nobody has to ask for. */
export const indexJob = (store: string): string => `index ${store}`;

/** There is one download of the models at a time, so any view can follow or cancel it. */
export const MODELS_JOB = 'models.install';
