import { Play } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { useClientObstacles } from '@/components/state/clients';
import { useServer } from '@/components/state/connection';
import { runInLab } from '@/components/state/lab';
import { Button } from '@/components/ui/button';
import { Tooltip } from '@/components/ui/tooltip';
import { onClient } from '@/lib/core/scenario/client-rules';
import { rerunnable } from '@/lib/core/scenario/rerun';
import type { Scenario } from '@/lib/core/scenario/types';
import { clientObstacleText } from '@/lib/explain/wording/clients';

/** Shows what the Java client does under the plan that met a defect or habit of KafkaJS. */
export function RunOnJava({ scenario }: { scenario: Scenario }): ReactNode {
  const t = useTranslations();
  const { mayRun } = useServer();
  const obstacle = clientObstacleText(t, 'java', useClientObstacles('java'));
  const run = (): void => runInLab({ ...onClient(rerunnable(scenario), 'java'), title: '' });
  return (
    <Tooltip text={obstacle ?? t('lab.againWhy')}>
      <Button size="small" icon={Play} aria-disabled={!mayRun || Boolean(obstacle)} onClick={run}>
        {t('clients.runOnJava')}
      </Button>
    </Tooltip>
  );
}
