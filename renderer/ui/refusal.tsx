import type { ReactElement, ReactNode } from 'react';
import type { FailureData } from '../../shared/failure.ts';
import { Button } from './button.tsx';
import { Banner, ErrorBanner } from './notices.tsx';

interface GuessBannerProps {
  /** What the button does, when that is not saving. */
  verb?: string;
  onAnyway(): void;
  /** What was guessed. */
  children: ReactNode;
}

/** A refusal that a person may overrule. That takes this button: Enter in the form never does it. */
export function GuessBanner({ verb = 'Save', onAnyway, children }: GuessBannerProps): ReactElement {
  return (
    <Banner
      tone="warning"
      title="This is only a guess."
      actions={
        <Button size="small" onPress={() => onAnyway()}>
          {verb} anyway
        </Button>
      }
    >
      {children}
    </Banner>
  );
}

interface RefusalBannerProps extends Omit<GuessBannerProps, 'children'> {
  error: Pick<FailureData, 'message' | 'details'> | null | undefined;
}

/** Why something was not saved, with the way past it if it was a guess. */
export function RefusalBanner({ error, ...guess }: RefusalBannerProps): ReactElement {
  if (!error?.details?.guess) return <ErrorBanner error={error} />;
  return <GuessBanner {...guess}>{error.message}</GuessBanner>;
}

/** Under a field that is read-only while a secret in it is masked. */
export function MaskedSecret({ onReveal }: { onReveal(): void }): ReactElement {
  const reveal = (
    <Button size="small" onPress={onReveal}>
      Reveal to edit
    </Button>
  );
  return (
    <Banner tone="warning" actions={reveal}>
      A secret is masked here.
    </Banner>
  );
}
