import { type ReactElement, useState } from 'react';
import type { StoreInfo } from '../../../shared/contract/stores.ts';
import type { Exported } from '../../../shared/contract/transfer.ts';
import { asSaved, type ExportFormat } from '../../../shared/transfer.ts';
import { bridge, useAction, useJob } from '../../app/index.ts';
import {
  Banner,
  Checkbox,
  Dialog,
  ErrorBanner,
  fileName,
  Muted,
  type Option,
  ProgressBar,
  plural,
  RadioCards,
  SubmitOrCancel,
  toast,
} from '../../ui/index.ts';
import styles from './transfer.module.css';

const FORMATS: Option<ExportFormat>[] = [
  {
    id: 'json',
    label: 'Archive (JSON)',
    description: 'A backup, with all history, sources and tombstones. Its facts restore exactly.',
  },
  {
    id: 'csv',
    label: 'Spreadsheet (CSV)',
    description: 'What is current, with categories, tags and dates.',
  },
  { id: 'md', label: 'Markdown', description: 'What is current, as a list, to read and share.' },
];

/** Long enough for the browser to have started the download. */
const BLOB_LIFE_MS = 10_000;

export function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), BLOB_LIFE_MS);
}

function inWords({ facts, notes, skills, rows }: Omit<Exported, 'masked'>): string {
  const parts = [
    notes > 0 && plural(notes, 'note'),
    skills > 0 && plural(skills, 'skill'),
    rows > 0 && plural(rows, 'LanceDB row'),
  ].filter((part) => part !== false);
  return new Intl.ListFormat('en-GB').format(
    facts > 0 || parts.length === 0 ? [plural(facts, 'fact'), ...parts] : parts,
  );
}

export function ExportDialog({ info, onClose }: { info: StoreInfo; onClose(): void }): ReactElement {
  const [format, setFormat] = useState<ExportFormat>('json');
  const [revealSecrets, setRevealSecrets] = useState(false);
  const { facts, notes, skills, rows } = info.counts;
  const [all, setAll] = useState(notes + skills + rows > 0);
  const save = useJob('transfer.save');
  const send = useJob('transfer.export');
  const job = bridge.desktop ? save : send;

  function finish(name: string, { masked, ...counts }: Exported): void {
    onClose();
    toast(`Exported ${inWords(counts)} to ${name}${masked > 0 ? `, ${masked} with a secret masked` : ''}.`);
  }

  const start = useAction(async () => {
    const input = { store: info.path, profile: (all && info.profile) || undefined, format, revealSecrets };
    const name = `${fileName(info.path).replace(/\.db$/, '')}-${info.today}.${format}`;
    if (bridge.desktop) {
      const path = await bridge.desktop.chooseSavePath(name);
      const saved = path && (await save.run({ ...input, path }));
      if (saved) finish(fileName(path), saved);
    } else {
      const sent = await send.run(input);
      if (!sent) return;
      download(name, asSaved(format, sent.text));
      finish(name, sent);
    }
  });

  const error = start.error ?? job.error;
  return (
    <Dialog
      title="Export"
      description={all ? inWords(info.counts) : `${plural(facts, 'current fact')} in ${fileName(info.path)}`}
      isLocked={start.isPending}
      onClose={onClose}
      onSubmit={start.run}
      pinned={
        job.isPending ? (
          <ProgressBar label="Exporting" progress={job.progress} onCancel={job.cancel} />
        ) : (
          error && <ErrorBanner error={error} />
        )
      }
      footer={
        <SubmitOrCancel
          autoFocus
          label={bridge.desktop ? 'Save…' : 'Download'}
          onCancel={onClose}
          isPending={start.isPending}
        />
      }
    >
      <RadioCards
        label="Format"
        className={styles.formats}
        options={FORMATS}
        value={format}
        onChange={setFormat}
        isDisabled={start.isPending}
      />
      {info.exists && notes + skills + rows > 0 && (
        <Checkbox isSelected={all} onChange={setAll}>
          {rows > 0 ? 'Include notes, skills and LanceDB rows' : 'Include notes and skills'}
        </Checkbox>
      )}
      <div className={styles.secrets}>
        {format === 'json' ? (
          <Banner tone="warning">
            An archive is not masked. Keep it as private as the memory file itself.
          </Banner>
        ) : (
          <Checkbox
            isSelected={revealSecrets}
            onChange={setRevealSecrets}
            description="Otherwise passwords and keys are masked."
          >
            Include secrets
          </Checkbox>
        )}
      </div>
      <Muted>
        {all && 'An import brings back facts only. '}Forgetting something later does not reach this copy.
      </Muted>
    </Dialog>
  );
}
