import { CircleAlert, CircleOff, Download, Sparkles } from 'lucide-react';
import { type ReactElement, type ReactNode, useState } from 'react';
import type { ModelsStatus } from '../../../shared/contract/models.ts';
import { MODELS_JOB } from '../../../shared/jobs.ts';
import { call, cancelJob, useAction, useProgress } from '../../app/index.ts';
import {
  Badge,
  Button,
  Card,
  ErrorBanner,
  formatBytes,
  Loaded,
  Muted,
  ProgressBar,
  Row,
  Section,
  Spacer,
  toast,
} from '../../ui/index.ts';
import { DownloadDialog, FolderDialog, RemoveDialog } from './dialogs.tsx';
import styles from './models.module.css';
import { useModels } from './use-models.ts';

/** A command may change them too. */
const POLL_MS = 3_000;

function StateBadge({ working, unavailable, problem, downloading }: ModelsStatus): ReactElement {
  if (unavailable) return <Badge icon={CircleOff}>Unavailable</Badge>;
  if (downloading)
    return (
      <Badge tone="accent" icon={Download}>
        Downloading
      </Badge>
    );
  if (problem)
    return (
      <Badge tone="danger" icon={CircleAlert}>
        Not working
      </Badge>
    );
  return working ? (
    <Badge tone="success" icon={Sparkles}>
      On
    </Badge>
  ) : (
    <Badge icon={CircleOff}>Off</Badge>
  );
}

function describe({ working, source, folder, unavailable, problem, bytes }: ModelsStatus): ReactNode {
  const fault = unavailable ?? problem;
  if (fault) return `${fault} Everything works by words.`;
  if (working)
    return (
      <>
        From <code>{folder}</code>
        {source === 'environment' && ', which PALIMPSEST_MODELS names'}
      </>
    );
  if (bytes > 0) return `A download stopped after ${formatBytes(bytes)}. It can go on from there.`;
  return 'Everything works without them, by words. Nothing is downloaded until you agree.';
}

function Downloading(): ReactElement {
  return (
    <ProgressBar
      progress={useProgress(MODELS_JOB)}
      label="Downloading the models"
      onCancel={() => cancelJob(MODELS_JOB)}
    />
  );
}

function ModelsCard({ status }: { status: ModelsStatus }): ReactElement {
  const { working, source, unavailable, downloading, bytes, problem } = status;
  const [asking, setAsking] = useState<'download' | 'folder' | 'remove' | null>(null);
  const download = useAction(() => call('models.install', {}).then(() => toast('The models are on')));
  function ask(what: typeof asking): void {
    if (download.error) download.reset();
    setAsking(what);
  }
  const close = (): void => setAsking(null);
  const canChoose = source !== 'environment' && !downloading;
  const again = source === 'download' && problem ? 'Repair…' : 'Resume the download…';
  return (
    <Card className={styles.card}>
      <Row>
        <StateBadge {...status} />
        <Spacer />
        {canChoose && (bytes > 0 || source === 'folder') && (
          <Button size="small" variant="ghost" onPress={() => ask('remove')}>
            Remove the models…
          </Button>
        )}
        {canChoose && !working && !unavailable && (
          <>
            <Button size="small" variant="ghost" onPress={() => ask('folder')}>
              Use a folder…
            </Button>
            <Button size="small" onPress={() => ask('download')}>
              {bytes > 0 ? again : 'Download…'}
            </Button>
          </>
        )}
      </Row>
      {downloading ? <Downloading /> : <Muted>{describe(status)}</Muted>}
      <ErrorBanner error={download.error} />
      {asking === 'download' && <DownloadDialog onAgree={download.run} onClose={close} />}
      {asking === 'folder' && <FolderDialog onClose={close} />}
      {asking === 'remove' && <RemoveDialog status={status} onClose={close} />}
    </Card>
  );
}

export function ModelsSection(): ReactElement {
  return (
    <Section
      title="Models"
      description="Two small models that run on this machine. With them, a search for “medication” finds “takes sertraline”, also in another language, and recall, Review and Forget go by meaning too."
    >
      <Loaded query={useModels(POLL_MS)}>{(status) => <ModelsCard status={status} />}</Loaded>
    </Section>
  );
}
