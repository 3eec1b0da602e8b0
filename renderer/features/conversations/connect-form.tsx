import { MessagesSquare } from 'lucide-react';
import { type FormEvent, type ReactElement, useState } from 'react';
import type { RedisStatus } from '../../../shared/conversations.ts';
import { call, refresh, useAction } from '../../app/index.ts';
import { Banner, Button, ErrorBanner, PageBody, TextField } from '../../ui/index.ts';
import styles from './connect-form.module.css';

export function ConnectForm({ status }: { status: RedisStatus }): ReactElement {
  const { last, configured, problem } = status;
  const [url, setUrl] = useState(configured ?? last.address);
  const [username, setUsername] = useState(url === last.address ? last.username : '');
  const [password, setPassword] = useState('');
  const [caFile, setCaFile] = useState(last.caFile);
  const tls = /^\s*rediss:/i.test(url);
  const isConfigured = url === configured;

  const connect = useAction(async () => {
    await call('conversations.connect', {
      // The configured URL may hold a password, so it is never sent to the window.
      url: isConfigured ? undefined : url,
      username: username.trim(),
      password,
      caFile: (tls && caFile.trim()) || undefined,
    });
    await refresh('conversations.status');
  });
  const submit = (event: FormEvent): void => {
    event.preventDefault();
    if (url.trim()) void connect.run();
  };

  return (
    <PageBody>
      <form className={styles.form} onSubmit={submit}>
        <div className={styles.intro}>
          <span className={styles.emblem}>
            <MessagesSquare aria-hidden />
          </span>
          <h2>Connect to your agent’s Redis</h2>
          <p>See which recent turns the model is given, search them, and redact what should not be there.</p>
        </div>
        {problem && <Banner tone="warning">{problem}</Banner>}
        <TextField
          autoFocus
          mono
          label="Address"
          placeholder="redis://host:6379"
          description={
            isConfigured
              ? 'From REDIS_URL or the agent pack, with any password that is set there.'
              : 'Start with rediss:// for TLS, and end with /2 for database 2.'
          }
          value={url}
          onChange={setUrl}
        />
        <div className={styles.pair}>
          <TextField label="User name" placeholder="Optional" value={username} onChange={setUsername} />
          <TextField
            label="Password"
            type="password"
            placeholder="Optional"
            value={password}
            onChange={setPassword}
          />
        </div>
        {tls && (
          <TextField
            mono
            label="CA certificate file"
            placeholder="Only for a private authority: /path/to/ca.pem"
            value={caFile}
            onChange={setCaFile}
          />
        )}
        <ErrorBanner error={connect.error} />
        <Button
          type="submit"
          variant="primary"
          size="large"
          isDisabled={!url.trim()}
          isPending={connect.isPending}
        >
          Connect
        </Button>
        <p className={styles.note}>The address is remembered. The password is never saved.</p>
      </form>
    </PageBody>
  );
}
