import { Eraser, FlaskConical, FolderOpen, History, PencilLine } from 'lucide-react';
import { type ReactElement, useEffect } from 'react';
import { Button, ErrorBanner } from '../../ui/index.ts';
import { useApi } from '../api.ts';
import { runCommand } from '../commands.ts';
import { goTo, openStore, useSession } from '../session.ts';
import { useAction } from '../use-job.ts';
import { openSample } from './opening.ts';
import styles from './welcome.module.css';

const POINTS = [
  { icon: History, title: 'See', text: 'Every fact, note and skill, and what held on any day.' },
  { icon: PencilLine, title: 'Correct', text: 'Fix what changed or was wrong, while the agent runs.' },
  { icon: Eraser, title: 'Forget', text: 'Erase it from the file’s bytes, and get a receipt.' },
];

export function Welcome(): ReactElement {
  const sample = useAction(openSample);
  const profile = useSession((session) => session.profile);
  const { data: start } = useApi('stores.start', profile ? { profile } : {}, { pollEvery: 2000 });
  const arrived = start?.profile === profile ? start.opens : null;
  useEffect(() => void (arrived && openStore(arrived)), [arrived]);
  return (
    <div className={styles.welcome}>
      <img src="./icon.svg" alt="" width={64} height={64} />
      <h1>Welcome to Palimpsest</h1>
      <p>What your AI agent remembers, in your hands. Nothing leaves this machine.</p>
      <ul>
        {POINTS.map(({ icon: Icon, title, text }) => (
          <li key={title}>
            <Icon aria-hidden />
            <strong>{title}</strong>
            {text}
          </li>
        ))}
      </ul>
      <div className={styles.actions}>
        <Button
          autoFocus
          size="large"
          variant="primary"
          icon={FlaskConical}
          isPending={sample.isPending}
          onPress={() => sample.run()}
        >
          Explore a sample memory
        </Button>
        <Button size="large" icon={FolderOpen} onPress={() => runCommand('open')}>
          Open a memory file…
        </Button>
      </div>
      <ErrorBanner error={sample.error} />
      <p>
        No Hermes memory was found{profile && profile !== 'default' && ` for “${profile}”`}. It opens here as
        soon as there is one.{' '}
        <Button variant="link" onPress={() => goTo('setup')}>
          Check the set-up
        </Button>
      </p>
    </div>
  );
}
