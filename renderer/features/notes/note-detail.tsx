import { ArrowDown, ArrowUp, ChevronDown, Pencil, Split, Trash2 } from 'lucide-react';
import { type ReactElement, type ReactNode, useState } from 'react';
import { type Note, TIERS } from '../../../shared/notes.ts';
import { runCommand } from '../../app/index.ts';
import {
  Banner,
  Button,
  Card,
  IconButton,
  MemoryText,
  Menu,
  MenuItem,
  PageBody,
  Row,
  Spacer,
  Stack,
} from '../../ui/index.ts';
import { NoteBadges, TIER_LABELS } from './labels.tsx';
import { type Opened, type SelectedNote, TIER_KEYS, useNoteCommands } from './note-commands.ts';
import { NoteEditor } from './note-editor.tsx';
import { NoteFacts } from './note-facts.tsx';
import styles from './notes.module.css';
import { RemoveDialog } from './remove-dialog.tsx';

interface NoteDetailProps extends Omit<SelectedNote, 'note' | 'onOpen'> {
  note: Note | undefined;
  /** Shown while there is no note. */
  children: ReactNode;
}

/** A dialog keeps the note that it was opened on, and its draft, whatever the agent does to the file. */
export function NoteDetail({ note, children, ...props }: NoteDetailProps): ReactElement {
  const [opened, setOpened] = useState<Opened | null>(null);
  const { profile, view, onFollow } = props;
  const dialog = { profile, view, onClose: () => setOpened(null) };
  return (
    <>
      {note ? <Detail {...props} note={note} onOpen={setOpened} /> : children}
      {opened?.kind === 'edit' && (
        <NoteEditor {...dialog} place={opened.note.file} editing={opened.note} onSaved={onFollow} />
      )}
      {opened?.kind === 'remove' && (
        <RemoveDialog {...dialog} note={opened.note} onRemoved={() => onFollow(null)} />
      )}
    </>
  );
}

function Detail(props: SelectedNote): ReactElement {
  const { view, note } = props;
  const canMove = useNoteCommands(props);
  const run = (id: string) => (): void => void runCommand(`notes.${id}`);
  return (
    <PageBody>
      <Stack>
        <Row>
          <NoteBadges note={note} />
        </Row>
        <MemoryText text={note.text} findings={note.findings} className={styles.text} />
        <Row>
          <Button icon={Pencil} keys="e" onPress={run('edit')}>
            Edit
          </Button>
          <Menu
            trigger={
              <Button>
                Change tier
                <ChevronDown aria-hidden />
              </Button>
            }
            selectionMode="single"
            selectedKeys={[note.tier]}
            onAction={(tier) => run(`tier.${tier}`)()}
          >
            {TIERS.map((tier) => (
              <MenuItem
                key={tier}
                id={tier}
                description={TIER_LABELS[tier].description}
                keys={TIER_KEYS[tier]}
              >
                {TIER_LABELS[tier].label}
              </MenuItem>
            ))}
          </Menu>
          <Spacer />
          {note.place !== 'store' && (
            <>
              <IconButton
                icon={ArrowUp}
                label="Move up"
                keys="["
                isDisabled={!canMove.up}
                onPress={run('up')}
              />
              <IconButton
                icon={ArrowDown}
                label="Move down"
                keys="]"
                isDisabled={!canMove.down}
                onPress={run('down')}
              />
            </>
          )}
          <IconButton icon={Trash2} label="Remove…" keys="backspace" onPress={run('remove')} />
        </Row>
        {[...new Map(note.findings.map((finding) => [finding.reason, finding])).values()].map((finding) => (
          <Banner key={finding.reason} tone={finding.dangerous ? 'danger' : 'warning'}>
            {finding.reason}{' '}
            {finding.secret && 'The model may have seen it, so change the secret itself too.'}
            {finding.kind === 'blocked' && 'The model gets a placeholder instead, until you reword it.'}
          </Banner>
        ))}
        {note.held && (
          <Banner tone="warning" title="Held where it is.">
            {note.held}
          </Banner>
        )}
        {note.parts > 1 && (
          <Banner
            icon={Split}
            actions={
              <Button size="small" onPress={run('split')}>
                Split into {note.parts} notes
              </Button>
            }
          >
            These lines are one note to the agent. If it replaces or removes one of them, it takes them all.
          </Banner>
        )}
      </Stack>
      <Card>
        <NoteFacts view={view} note={note} />
      </Card>
    </PageBody>
  );
}
