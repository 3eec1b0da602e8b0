import { Plus, X } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { LIMITS } from '../../../shared/limits.ts';
import { type Subject, type Suggestions, WHY_HEADINGS } from '../../../shared/subject.ts';
import {
  Banner,
  Button,
  ErrorBanner,
  formatCount,
  Muted,
  PageBody,
  ProgressBar,
  Row,
  TextField,
} from '../../ui/index.ts';
import { Group } from './rows.tsx';
import styles from './subject.module.css';
import type { Query, Search } from './use-subject.ts';

interface FoundProps {
  search: Search;
  subject: Subject;
  query: Query;
}

const HINTS = { turn: 'These may be about somebody else. Tick those that are not.' } as Record<
  string,
  string
>;

export const rankedHint = ({ read }: Suggestions): string =>
  `The closest first; the later ones may be unrelated.${read.turns < read.of ? ` Only the latest ${formatCount(read.turns)} of ${formatCount(read.of)} turns were compared.` : ''}`;

export function Found(props: FoundProps): ReactElement {
  const { search, subject } = props;
  const { suggestions, suggesting } = search;
  return (
    <PageBody isWholeView>
      <div className={styles.found}>
        <Names {...props} />
        {subject.problems.map((problem) => (
          <Banner key={problem} tone="warning">
            {problem}
          </Banner>
        ))}
        {subject.entries.length + subject.turns.length === 0 && (
          <Banner title="No entry or turn was found.">
            {subject.names.length > 0 && 'Forget still looks in logs, backups and other profiles.'}
          </Banner>
        )}
        {(['names', 'theirs', 'turn'] as const).map((why) => (
          <Group
            key={why}
            title={WHY_HEADINGS[why]}
            hint={HINTS[why]}
            entries={subject.entries.filter((one) => one.why === why)}
            turns={[]}
            ticks={search}
          />
        ))}
        {(['theirs', 'names'] as const).map((why) => (
          <Group
            key={why}
            title={why === 'theirs' ? 'Their turns in chats' : 'Turns that name them'}
            entries={[]}
            turns={subject.turns.filter((one) => one.why === why)}
            ticks={search}
          />
        ))}
        {suggesting.isPending && (
          <ProgressBar
            label="Looking for other wordings"
            progress={suggesting.progress}
            onCancel={suggesting.cancel}
            cancelLabel="Skip"
          />
        )}
        <ErrorBanner error={suggesting.error} />
        {suggestions && (
          <Group
            isRanked
            title={WHY_HEADINGS.close}
            hint={rankedHint(suggestions)}
            {...suggestions}
            ticks={search}
          />
        )}
      </div>
    </PageBody>
  );
}

function Names({ search, subject, query }: FoundProps): ReactElement {
  const [typed, setTyped] = useState('');
  const without = (names: string[], name: string): string[] => names.filter((other) => other !== name);
  const add = (name: string): void =>
    search.find({
      ...query,
      also: [...without(query.also, name), name],
      except: without(query.except, name),
    });
  const isFull = query.also.length >= LIMITS.traceTexts;
  return (
    <Row className={styles.names}>
      <Muted>{subject.names.length > 0 ? 'Sought as' : 'Sought by who wrote it'}</Muted>
      {subject.names.map((name) => (
        <Button
          key={name}
          size="small"
          icon={X}
          aria-label={`Stop searching for ${name}`}
          onPress={() =>
            search.find({ ...query, also: without(query.also, name), except: [...query.except, name] })
          }
        >
          <bdi>{name}</bdi>
        </Button>
      ))}
      {subject.maybe.length > 0 && <Muted>Also them?</Muted>}
      {subject.maybe.map((name) => (
        <Button
          key={name}
          size="small"
          variant="ghost"
          icon={Plus}
          aria-label={`Also search for ${name}`}
          isDisabled={isFull}
          onPress={() => add(name)}
        >
          <bdi>{name}</bdi>
        </Button>
      ))}
      <form
        className={styles.another}
        onSubmit={(event) => {
          event.preventDefault();
          if (typed.trim()) add(typed.trim());
        }}
      >
        <TextField
          hideLabel
          label="Another name"
          placeholder="Add another name"
          value={typed}
          isDisabled={isFull}
          onChange={setTyped}
        />
      </form>
    </Row>
  );
}
