export const EXPORT_FORMATS = ['json', 'csv', 'md'] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

/** How to read a date such as 01/02/2025. */
export const DATE_ORDERS = ['day-first', 'month-first'] as const;
export type DateOrder = (typeof DATE_ORDERS)[number];

export const IMPORT_OUTCOMES = ['added', 'skipped', 'refused'] as const;
export type ImportOutcome = (typeof IMPORT_OUTCOMES)[number];

export const IMPORT_FORMATS = {
  archive: 'Palimpsest archive',
  csv: 'CSV table',
  markdown: 'Markdown list',
  plugin: 'Export of the holographic plugin',
  notes: 'Hermes notes',
  lines: 'One fact a line',
} as const;
export type ImportFormat = keyof typeof IMPORT_FORMATS;

/** Without a byte order mark, Excel reads a saved CSV in the machine's legacy encoding. */
export const asSaved = (format: ExportFormat, text: string): string =>
  format === 'csv' ? `\ufeff${text}` : text;
