import { type ReactElement, useEffect, useEffectEvent, useState } from 'react';
import { bridge, call, useAction, useJob, useStoreInfo } from '../../app/index.ts';
import {
  Checkbox,
  Dialog,
  ErrorBanner,
  fileName,
  ProgressBar,
  plural,
  Row,
  Segmented,
  SubmitOrCancel,
  toast,
} from '../../ui/index.ts';
import { download } from '../transfer/export-dialog.tsx';
import styles from './subject.module.css';

const FORMATS = [
  { id: 'text', label: 'Text, to read' },
  { id: 'json', label: 'JSON, for a program' },
] as const;
const PREVIEWED = 50_000;

export function ExportDialog({
  token,
  ids,
  onClose,
}: {
  token: string;
  ids: string[];
  onClose(): void;
}): ReactElement {
  const today = useStoreInfo()?.today;
  const [options, setOptions] = useState({ format: 'text' as 'text' | 'json', revealSecrets: false });
  const preview = useJob('subject.export');
  function load(changes: Partial<typeof options>): void {
    setOptions({ ...options, ...changes });
    void preview.run({ token, ids, ...options, ...changes });
  }
  const begin = useEffectEvent(() => load({}));
  useEffect(() => begin(), []);
  const save = useAction(async (text: string) => {
    // The name of a file outlives its contents, so it does not say whose they are.
    const name = `your-data-${today}.${options.format === 'json' ? 'json' : 'txt'}`;
    const path = bridge.desktop ? await bridge.desktop.chooseSavePath(name) : name;
    if (!path) return;
    if (bridge.desktop) await call('subject.save', { token, ids, ...options, path });
    else download(name, text);
    toast(`Exported to ${fileName(path)}. Forgetting them will not erase that file.`);
    onClose();
  });
  const { data } = preview;
  return (
    <Dialog
      title="Export their data"
      description={`${data ? `${plural(data.entries, 'entry', 'entries')} and ${plural(data.turns, 'turn')}. ` : ''}Other people’s turns, claims and known names are left out. Read it before you send it.`}
      size="large"
      isLocked={save.isPending}
      onClose={onClose}
      onSubmit={() => data && save.run(data.text)}
      footer={
        <SubmitOrCancel
          label={bridge.desktop ? 'Save…' : 'Download'}
          onCancel={onClose}
          isDisabled={!data}
          isPending={save.isPending}
        />
      }
    >
      <Row className={styles.options}>
        <Segmented
          label="Format"
          options={FORMATS}
          value={options.format}
          isDisabled={preview.isPending}
          onChange={(format) => load({ format })}
        />
        <Checkbox
          isSelected={options.revealSecrets}
          isDisabled={preview.isPending}
          onChange={(revealSecrets) => load({ revealSecrets })}
        >
          Include their secrets
        </Checkbox>
      </Row>
      <ErrorBanner error={preview.error ?? save.error} />
      {preview.isPending && <ProgressBar label="Gathering" progress={preview.progress} />}
      {data && (
        <pre className={styles.preview}>
          {data.text.slice(0, PREVIEWED)}
          {data.text.length > PREVIEWED && '\n… The file goes on.'}
        </pre>
      )}
    </Dialog>
  );
}
