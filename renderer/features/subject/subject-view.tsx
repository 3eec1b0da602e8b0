import { Download, Eraser, UserX } from 'lucide-react';
import {
  type FormEvent,
  type ReactElement,
  type ReactNode,
  useEffect,
  useEffectEvent,
  useRef,
  useState,
} from 'react';
import { maskSecrets } from '../../../shared/findings.ts';
import { useApi, useCommands, useNamed } from '../../app/index.ts';
import {
  Button,
  EmptyState,
  ErrorState,
  formatMoment,
  Menu,
  MenuItem,
  Page,
  PageBody,
  ProgressBar,
  SearchField,
  Toolbar,
} from '../../ui/index.ts';
import { EraseDialog } from './erase-dialog.tsx';
import { ExportDialog } from './export-dialog.tsx';
import { Found } from './found.tsx';
import styles from './subject.module.css';
import { type Query, type Search, useSubject } from './use-subject.ts';

const GROUP = 'Person or topic';

export function SubjectView({ tabs, chat }: { tabs: ReactNode; chat: string | undefined }): ReactElement {
  const search = useSubject();
  const field = useRef<HTMLInputElement>(null);
  const [typed, setTyped] = useState('');
  const [dialog, setDialog] = useState<{
    kind: 'erase' | 'export';
    token: string;
    ids: string[];
    canSuggest: boolean;
  }>();
  const { subject, ticked } = search;
  function pick(query: Pick<Query, 'label' | 'author' | 'chat'>): void {
    setTyped('');
    search.find({ ...query, also: [], except: [] });
  }
  const begin = useEffectEvent(() => chat && pick({ chat, label: 'this chat' }));
  useEffect(() => void begin(), []);
  function submit(event: FormEvent): void {
    event.preventDefault();
    const name = typed.trim();
    if (!name) return;
    search.find({ name, label: name, also: [], except: [] });
    // The buttons lie past every tick, so their keys must work from here on.
    field.current?.blur();
  }
  const open = (kind: 'erase' | 'export') => (): void =>
    setDialog(subject && { kind, token: subject.token, ids: ticked, canSuggest: subject.canSuggest });
  const canErase = subject !== undefined && ticked.length + subject.names.length > 0;
  useCommands([
    {
      id: 'subject.focus',
      title: 'Type a name or a topic',
      group: GROUP,
      keys: '/',
      run: () => field.current?.select(),
    },
    {
      id: 'subject.export',
      title: 'Export what is ticked…',
      group: GROUP,
      icon: Download,
      keys: 'e',
      isDisabled: ticked.length === 0,
      run: open('export'),
    },
    {
      id: 'subject.erase',
      title: 'Forget what is ticked…',
      group: GROUP,
      icon: Eraser,
      keys: 'backspace',
      isDisabled: !canErase,
      run: open('erase'),
    },
  ]);
  return (
    <Page title="Forget" subtitle="All about one person, topic or customer" actions={tabs}>
      <form onSubmit={submit}>
        <Toolbar>
          <SearchField
            autoFocus
            inputRef={field}
            label="Name or topic"
            placeholder="A name or a topic"
            keys="/"
            value={typed}
            onChange={setTyped}
          />
          <Button type="submit" variant="primary" isDisabled={!typed.trim()}>
            Find
          </Button>
          <Pickers onPick={pick} />
        </Toolbar>
      </form>
      <Body search={search} />
      {subject && (
        <div className={styles.bar} data-action-bar>
          <span role="status">{search.summary} ticked</span>
          <Button icon={Download} keys="e" isDisabled={ticked.length === 0} onPress={open('export')}>
            Export…
          </Button>
          <Button
            variant="danger"
            icon={Eraser}
            keys="backspace"
            isDisabled={!canErase}
            onPress={open('erase')}
          >
            Forget…
          </Button>
        </div>
      )}
      {dialog?.kind === 'export' && <ExportDialog {...dialog} onClose={() => setDialog(undefined)} />}
      {dialog?.kind === 'erase' && (
        <EraseDialog
          {...dialog}
          search={search}
          onErased={() => {
            setTyped('');
            search.clear();
          }}
          onClose={() => setDialog(undefined)}
        />
      )}
    </Page>
  );
}

function Pickers({
  onPick,
}: {
  onPick(query: Pick<Query, 'label' | 'author' | 'chat'>): void;
}): ReactElement {
  const memory = useNamed();
  const people = useApi('subject.people', memory).data ?? [];
  const chats = useApi('chats.list', memory?.profile ? { profile: memory.profile } : null).data?.chats ?? [];
  return (
    <>
      <Menu trigger={<Button isDisabled={people.length === 0}>Pick an author</Button>}>
        {people.map(({ id, name }) => (
          <MenuItem key={id} description={id} onAction={() => onPick({ author: id, label: name })}>
            {name}
          </MenuItem>
        ))}
      </Menu>
      <Menu trigger={<Button isDisabled={chats.length === 0}>Pick a chat</Button>}>
        {chats.map(({ id, name, person, platform, lastAt }) => (
          <MenuItem
            key={id}
            description={[person?.name, platform, formatMoment(lastAt)].filter(Boolean).join(' · ')}
            onAction={() => onPick({ chat: id, label: 'this chat' })}
          >
            {maskSecrets(name.text, name.findings).slice(0, 60)}
          </MenuItem>
        ))}
      </Menu>
    </>
  );
}

function Body({ search }: { search: Search }): ReactElement {
  const { finding, subject, query } = search;
  if (finding.error)
    return (
      <ErrorState
        title="Nothing could be listed"
        error={finding.error}
        onRetry={() => query && search.find(query)}
      />
    );
  if (subject && query) return <Found search={search} subject={subject} query={query} />;
  if (finding.isPending) {
    return (
      <PageBody>
        <ProgressBar label="Searching" progress={finding.progress} onCancel={finding.cancel} />
      </PageBody>
    );
  }
  return (
    <EmptyState icon={UserX} title="Who or what is to be forgotten?">
      Type a name or a topic, or pick an author or a chat. You get their facts, notes, skills and turns, old
      versions too. Export them to answer a request for data, or forget them. Nothing is changed until you
      confirm.
    </EmptyState>
  );
}
