import type { ReactElement } from 'react';
import { Loaded, Page, PageBody } from '../../ui/index.ts';
import { GuardSection } from '../guard/guard-section.tsx';
import { ModelsSection } from '../models/models-section.tsx';
import { ProfilesSection } from './profiles.tsx';
import { ProgramSection } from './program.tsx';
import { SettingsSection } from './settings.tsx';
import { useOverview } from './use-setup.ts';

export function SetupView(): ReactElement {
  return (
    <Page title="Set-up">
      <Loaded query={useOverview()}>
        {(overview) => (
          <PageBody isWholeView>
            <ProfilesSection overview={overview} />
            <GuardSection />
            <ModelsSection />
            {overview.profiles.some(({ plugin }) => plugin.state !== 'no_hermes') && (
              <SettingsSection profiles={overview.profiles} />
            )}
            <ProgramSection overview={overview} />
          </PageBody>
        )}
      </Loaded>
    </Page>
  );
}
