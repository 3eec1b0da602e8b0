import { Trash2 } from 'lucide-react';
import { type ReactElement, type ReactNode, useState } from 'react';
import { DELETING_CHATS, type Erasure, type Place, type TracedPlace } from '../../../shared/trace.ts';
import { dropForgotten, useJob, useStoreInfo } from '../../app/index.ts';
import {
  Badge,
  Button,
  Checkbox,
  ConfirmDialog,
  FramedList,
  MemoryText,
  Muted,
  ProgressBar,
  plural,
  ShowMore,
} from '../../ui/index.ts';
import { describeChat } from './conversations.tsx';
import styles from './trace.module.css';

type ChatsPlace = Place & Pick<TracedPlace, 'titles'>;

interface Shared {
  token: string;
  onDone(erasure: Erasure): void;
}

/** Offers Hermes's own delete for each state.db that holds the text. */
export function DeleteChats({ places, ...shared }: Shared & { places: ChatsPlace[] }): ReactNode {
  const [asked, setAsked] = useState<ChatsPlace>();
  if (useStoreInfo()?.sample) return null;
  const offered = places.filter(
    ({ command, erasable, conversations }) => command && (!erasable || conversations?.length),
  );
  return (
    <>
      {offered.map((place) => (
        <div key={place.path} className={styles.offer}>
          <Muted>
            {place.erasable ? 'Rather lose the whole chats in ' : 'Only Hermes can clear '}
            <code>{place.name}</code>
            {place.erasable ? '?' : '.'}
          </Muted>
          <Button size="small" icon={Trash2} onPress={() => setAsked(place)}>
            {place.conversations?.length ? 'Have Hermes delete chats…' : 'Have Hermes compact it…'}
          </Button>
        </div>
      ))}
      {asked && <DeleteDialog place={asked} {...shared} onClose={() => setAsked(undefined)} />}
    </>
  );
}

function DeleteDialog({
  place,
  token,
  onDone,
  onClose,
}: Shared & { place: ChatsPlace; onClose(): void }): ReactElement {
  const { path, conversations = [], titles = {} } = place;
  const job = useJob('trace.eraseChats');
  const [ticked, setTicked] = useState(() =>
    conversations.flatMap(({ id, exactIn }) => (exactIn === 'turns' ? id : [])),
  );
  const hasChats = conversations.length > 0;
  async function confirm(): Promise<void> {
    const erasure = await job.run({ token, path, chatIds: ticked });
    if (!erasure) return;
    await dropForgotten();
    onClose();
    onDone(erasure);
  }
  return (
    <ConfirmDialog
      title={
        hasChats ? `Have Hermes delete ${plural(ticked.length, 'chat')}?` : 'Have Hermes compact the file?'
      }
      description={
        hasChats ? DELETING_CHATS : 'Every chat stays. What was deleted before leaves the file’s bytes.'
      }
      size="large"
      word={hasChats ? 'delete' : 'compact'}
      confirmLabel={hasChats ? 'Delete for good' : 'Compact'}
      isDisabled={hasChats && ticked.length === 0}
      isPending={job.isPending}
      error={job.error}
      pinned={job.isPending && <ProgressBar progress={job.progress} />}
      onConfirm={confirm}
      onClose={onClose}
    >
      {conversations.length > 1 && (
        <Checkbox
          isDisabled={job.isPending}
          isSelected={ticked.length === conversations.length}
          isIndeterminate={ticked.length > 0 && ticked.length < conversations.length}
          onChange={(on) => setTicked(on ? conversations.map(({ id }) => id) : [])}
        >
          All {conversations.length}
        </Checkbox>
      )}
      {hasChats && (
        <ShowMore items={conversations}>
          {(shown) => (
            <FramedList>
              {shown.map((chat) => {
                const { id, exactIn, descendants, parts } = chat;
                const title = titles[id];
                const isInPrompt = parts.join() === 'stored prompt';
                return (
                  <li key={id} className={styles.copy}>
                    <Checkbox
                      className={styles.tick}
                      isDisabled={job.isPending}
                      isSelected={ticked.includes(id)}
                      onChange={(on) =>
                        setTicked(on ? [...ticked, id] : ticked.filter((other) => other !== id))
                      }
                    >
                      <span className={styles.label}>
                        <span>
                          {title ? <MemoryText {...title} lines={1} /> : 'A chat'}{' '}
                          {!exactIn && !isInPrompt && <Badge>Inside a longer word</Badge>}
                        </span>{' '}
                        <code>{id}</code>
                      </span>
                    </Checkbox>
                    <Muted className={styles.whole}>
                      {describeChat(chat)}
                      {descendants > 0 && ` · continued in ${plural(descendants, 'session')}`}
                    </Muted>
                  </li>
                );
              })}
            </FramedList>
          )}
        </ShowMore>
      )}
      <Muted>
        This runs{' '}
        {hasChats && (
          <>
            <code>hermes sessions delete</code> for each, and then{' '}
          </>
        )}
        <code>hermes sessions optimize</code>. Every place is searched again afterwards.
      </Muted>
    </ConfirmDialog>
  );
}
