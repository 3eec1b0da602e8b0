import { type ReactElement, useState } from 'react';
import type { ShownImport } from '../../../shared/contract/transfer.ts';
import { IMPORT_FORMATS, IMPORT_OUTCOMES, type ImportOutcome } from '../../../shared/transfer.ts';
import type { useJob } from '../../app/index.ts';
import {
  Banner,
  Button,
  categoryName,
  Dialog,
  ErrorBanner,
  FramedList,
  formatCount,
  formatDay,
  GuessBanner,
  MemoryText,
  Muted,
  ProgressBar,
  plural,
  Segmented,
  ShowMore,
  Spacer,
} from '../../ui/index.ts';
import styles from './transfer.module.css';

const OUTCOME_NAMES: Record<ImportOutcome, string> = { added: 'New', skipped: 'Skipped', refused: 'Refused' };

interface PreviewStepProps {
  name: string;
  report: ShownImport;
  /** Why the preview was made again. */
  notice: string | undefined;
  commit: ReturnType<typeof useJob<'transfer.import'>>;
  onImport(): void;
  onAnyway(): void;
  onBack(): void;
  onClose(): void;
}

export function PreviewStep(props: PreviewStepProps): ReactElement {
  const { report, commit } = props;
  const [outcome, setOutcome] = useState(IMPORT_OUTCOMES.find((one) => report[one] > 0));
  const rows = report.rows.filter((row) => row.outcome === outcome);
  const hasWork = report.added > 0 || report.restores;
  return (
    <Dialog
      size="large"
      title={`Import ${props.name}`}
      description={
        <span className={styles.route}>
          {IMPORT_FORMATS[report.format]}, into {report.store}
        </span>
      }
      isLocked={commit.isPending}
      onClose={props.onClose}
      onSubmit={hasWork ? props.onImport : props.onClose}
      pinned={
        commit.isPending ? (
          <ProgressBar label="Importing" progress={commit.progress} onCancel={commit.cancel} />
        ) : (
          commit.error && <ErrorBanner error={commit.error} />
        )
      }
      footer={
        <>
          <Button onPress={props.onBack} isDisabled={commit.isPending}>
            Back
          </Button>
          <Spacer />
          <Muted>{hasWork ? 'An import cannot be undone.' : 'There is nothing to add.'}</Muted>
          <Button autoFocus type="submit" variant="primary" isPending={commit.isPending}>
            {hasWork ? `${report.restores ? 'Restore' : 'Import'} ${plural(report.added, 'fact')}` : 'Close'}
          </Button>
        </>
      }
    >
      {props.notice && <Banner tone="warning">{props.notice}</Banner>}
      {report.notices.length > 0 && <Banner>{report.notices.join(' ')}</Banner>}
      {report.guessed > 0 && !commit.isPending && (
        <GuessBanner verb="Include" onAnyway={props.onAnyway}>
          {plural(report.guessed, 'fact')} under Refused may be harmless. Look before you include any.
        </GuessBanner>
      )}
      {outcome ? (
        <>
          <Segmented
            label="Show"
            value={outcome}
            onChange={setOutcome}
            options={IMPORT_OUTCOMES.map((id) => ({
              id,
              label: OUTCOME_NAMES[id],
              count: report[id],
              isDisabled: report[id] === 0,
            }))}
          />
          <ShowMore key={outcome} items={rows}>
            {(shown) => (
              <FramedList className={styles.rows} label={OUTCOME_NAMES[outcome]}>
                {shown.map((row) => (
                  <PreviewRow key={row.place} row={row} />
                ))}
              </FramedList>
            )}
          </ShowMore>
          {rows.length < report[outcome] && (
            <Muted>Only the first {formatCount(rows.length)} can be shown.</Muted>
          )}
        </>
      ) : (
        <Muted>The file holds no current facts.</Muted>
      )}
    </Dialog>
  );
}

function PreviewRow({ row }: { row: ShownImport['rows'][number] }): ReactElement {
  return (
    <li data-outcome={row.outcome}>
      <small>{row.place}</small>
      <div>
        <MemoryText text={row.content} findings={row.findings} lines={3} />
        {row.reason && (
          <small className={styles.reason}>
            {row.reason}
            {row.guess && ' This is a guess.'}
          </small>
        )}
      </div>
      {row.outcome === 'added' && (
        <small>
          {categoryName(row.category)}
          {row.validFrom && ` · since ${formatDay(row.validFrom)}`}
        </small>
      )}
    </li>
  );
}
