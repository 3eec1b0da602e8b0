import { FileText } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { FileTrigger } from 'react-aria-components';
import type { Failure } from '../../../shared/failure.ts';
import type { DateOrder } from '../../../shared/transfer.ts';
import { bridge, type useJob } from '../../app/index.ts';
import {
  Banner,
  Button,
  Dialog,
  ErrorBanner,
  Muted,
  ProgressBar,
  SubmitOrCancel,
  TextField,
} from '../../ui/index.ts';
import { nameOf, type Picked, typedPath, useDrop } from './picked-file.ts';
import styles from './transfer.module.css';

interface ChooseStepProps {
  picked: Picked | undefined;
  target: string;
  onTarget(path: string): void;
  error: Failure | null;
  checking: ReturnType<typeof useJob<'transfer.preview'>>;
  onCheck(file: Picked, dateOrder?: DateOrder): void;
  onClose(): void;
}

export function ChooseStep(props: ChooseStepProps): ReactElement {
  const { target, error, checking, onCheck, onClose } = props;
  const [file, setFile] = useState(props.picked ?? '');
  const picked = typeof file === 'string' ? typedPath(file) : file;
  const hasTarget = typedPath(target) !== '';

  function take(chosen: Picked | null | undefined): void {
    if (!chosen || checking.isPending) return;
    setFile(chosen);
    if (hasTarget) onCheck(chosen);
  }
  useDrop(take);
  const choose = (
    <Button autoFocus onPress={async () => take(await bridge.desktop?.chooseFile('import'))}>
      Choose a file…
    </Button>
  );

  return (
    <Dialog
      title="Import"
      description="Nothing is written until you have seen a preview."
      onClose={onClose}
      onSubmit={() => picked && hasTarget && onCheck(picked)}
      pinned={
        checking.isPending ? (
          <ProgressBar label="Reading" progress={checking.progress} onCancel={checking.cancel} />
        ) : error?.details?.dateOrder ? (
          <Banner
            tone="warning"
            actions={
              <>
                <Button autoFocus size="small" onPress={() => onCheck(picked, 'day-first')}>
                  Day first
                </Button>
                <Button size="small" onPress={() => onCheck(picked, 'month-first')}>
                  Month first
                </Button>
              </>
            }
          >
            {error.message}
          </Banner>
        ) : (
          error && <ErrorBanner error={error} />
        )
      }
      footer={
        <SubmitOrCancel
          label="Preview"
          onCancel={onClose}
          isDisabled={!picked || !hasTarget}
          isPending={checking.isPending}
        />
      }
    >
      <div className={styles.well}>
        <FileText aria-hidden />
        <strong dir="auto">{typeof file === 'string' ? 'Drop a file here' : nameOf(file)}</strong>
        <Muted>An archive, CSV, a Markdown list, MEMORY.md or the plugin’s export</Muted>
        {bridge.desktop ? choose : <FileTrigger onSelect={(files) => take(files?.[0])}>{choose}</FileTrigger>}
      </div>
      <TextField
        mono
        label={bridge.desktop ? 'Or its path' : 'Or its path on the machine where Palimpsest is running'}
        value={typeof file === 'string' ? file : ''}
        onChange={setFile}
      />
      <TextField
        mono
        label="Into"
        description="To restore an archive with all its history, name a new or empty memory file."
        value={target}
        onChange={props.onTarget}
      />
    </Dialog>
  );
}
