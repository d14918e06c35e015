import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { useClientObstacles } from '@/components/state/clients';
import { Problem } from '@/components/ui/fields';
import { Segmented } from '@/components/ui/segmented';
import { CLIENTS } from '@/lib/core/clients/profile';
import { CLIENT_IDS, type ClientId } from '@/lib/core/clients/types';
import { onClient } from '@/lib/core/scenario/client-rules';
import type { Scenario } from '@/lib/core/scenario/types';
import { clientObstacleText } from '@/lib/explain/wording/clients';

interface ClientChoiceProps {
  client: ClientId;
  onChange(client: ClientId): void;
  disabled?: boolean;
  className?: string;
}

export function ClientChoice({ client, ...rest }: ClientChoiceProps): ReactNode {
  const t = useTranslations('clients');
  return (
    <Segmented
      label={t('label')}
      value={client}
      options={CLIENT_IDS}
      labelOf={(id) => CLIENTS[id].name}
      {...rest}
    />
  );
}

/** What to install, if the client cannot run. */
export function ClientProblem({ client }: { client: ClientId }): ReactNode {
  const obstacle = clientObstacleText(useTranslations(), client, useClientObstacles(client));
  return obstacle && <Problem>{obstacle}</Problem>;
}

interface ClientPickerProps {
  scenario: Scenario;
  onChange(scenario: Scenario): void;
  running?: boolean;
}

export function ClientPicker({ scenario, onChange, running }: ClientPickerProps): ReactNode {
  const t = useTranslations('clients');
  return (
    <div className="pb-3 short:pb-2" title={running ? t('fixed') : undefined}>
      <ClientChoice
        client={scenario.client}
        onChange={(client) => onChange(onClient(scenario, client))}
        disabled={running}
        className="w-full *:flex-1 *:justify-center"
      />
      <ClientProblem client={scenario.client} />
    </div>
  );
}
