import { Pencil } from 'lucide-react';
import { Fragment, type ReactNode } from 'react';
import { lineId, type OfferedMatch, type ShownText } from '../../../shared/trace.ts';
import { Button, TextField, WordDiff } from '../../ui/index.ts';
import styles from './trace.module.css';
import type { Tracing } from './use-trace.ts';

/** What a match leaves of a note, or of each of a skill's lines. */
export function cutsIn(match: OfferedMatch): { id: string; before: ShownText; after: ShownText }[] {
  if (match.type === 'entry' && match.after)
    return [{ id: match.id, before: match.entry, after: match.after }];
  if (match.type !== 'passages') return [];
  return match.lines?.map((line, at) => ({ ...line, id: lineId(match.id, at) })) ?? [];
}

interface CutsProps {
  match: OfferedMatch;
  trace: Tracing;
  canMend?: boolean;
  isDisabled?: boolean;
}

/** A cut can leave half a sentence, so each can be reworded. */
export function Cuts({ match, trace, canMend, isDisabled }: CutsProps): ReactNode {
  return cutsIn(match).map(({ id, before, after }) => {
    const typed = trace.mended[id];
    return (
      <Fragment key={id}>
        <WordDiff
          before={before.text}
          after={typed ?? after.text}
          beforeFindings={before.findings}
          afterFindings={(typed ?? after.text) === after.text ? after.findings : []}
        />
        {canMend && (
          <div className={styles.mend}>
            {typed === undefined ? (
              <Button
                size="small"
                icon={Pencil}
                isDisabled={isDisabled}
                onPress={() => trace.mend(id, after.text)}
              >
                Mend what is left
              </Button>
            ) : (
              <TextField
                autoFocus
                label={match.type === 'entry' ? 'The note will read' : 'The line will read'}
                rows={2}
                value={typed}
                isDisabled={isDisabled}
                onChange={(value) => trace.mend(id, value)}
              />
            )}
          </div>
        )}
      </Fragment>
    );
  });
}
