import { ArrowLeft, Square } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { RepeatCommand } from '@/components/panels/trial/repeat-command';
import { ServiceLog } from '@/components/panels/trial/service-log';
import { useServer } from '@/components/state/connection';
import { LAB_SLOT } from '@/components/state/lab';
import { isUnderWay, type Run } from '@/components/state/run';
import { commandRun, resetRun } from '@/components/state/runs';
import { trialAddress, useTrialRun } from '@/components/state/trial';
import { Button } from '@/components/ui/button';
import { SwitchingButton } from '@/components/ui/switching-button';
import type { ProducerSettings } from '@/lib/core/scenario/types';
import { ServiceFacts } from './service-facts';

const ON_THE_WIRE = ['acks', 'enable.idempotence', 'transactional.id'] as const;

/** In place of the settings, which belong to the user's program. */
export function OwnClientSidebar({ run, seen }: { run: Run; seen: ProducerSettings | undefined }): ReactNode {
  const t = useTranslations();
  const underWay = isUnderWay(run);
  const connected = useServer().phase === 'connected';
  const { view } = run;
  const facts = view?.judge.ownClient;
  const service = facts?.service;
  const ofTrial = useTrialRun();
  return (
    <aside
      aria-labelledby="own-client"
      className="flex shrink-0 flex-col border-r bg-card max-lg:border-b lg:w-[268px]"
    >
      <div className="min-h-0 flex-1 space-y-3 overflow-y-auto p-4">
        <h2 id="own-client" className="font-semibold text-heading">
          {t(service ? 'serviceRun.title' : 'lab.ownClient.title')}
        </h2>
        {view && facts && service ? (
          <>
            <p className="text-label text-muted">
              {t('serviceRun.limits')} {service.input && t('serviceRun.fed')}{' '}
              {service.ledger && t('serviceRun.ledger')}
            </p>
            <ServiceFacts view={view} facts={facts} />
          </>
        ) : (
          <>
            <p className="text-muted">{t('lab.ownClient.limits')}</p>
            <p className="text-muted">{t('lab.ownClient.words')}</p>
          </>
        )}
        {(seen || !service) && (
          <h3 className="border-t pt-3 font-semibold">
            {t(seen ? 'lab.ownClient.seen' : 'lab.ownClient.waiting')}
          </h3>
        )}
        {seen && (
          <dl className="space-y-1.5 font-mono text-label">
            {ON_THE_WIRE.map((key) => (
              <div key={key} className="flex justify-between gap-3">
                <dt>{key}</dt>
                <dd className="wrap-anywhere font-semibold">{String(seen[key] ?? t('common.notSet'))}</dd>
              </div>
            ))}
          </dl>
        )}
        {ofTrial && (
          <>
            <div className="border-t pt-3">
              <RepeatCommand command={ofTrial.command} />
            </div>
            <ServiceLog lines={ofTrial.log} />
          </>
        )}
      </div>
      <div className="flex shrink-0 flex-col border-t px-4 py-3">
        {ofTrial ? (
          <Button
            variant="primary"
            size="large"
            icon={ArrowLeft}
            onClick={() => location.assign(trialAddress())}
          >
            {t('trialPage.back')}
          </Button>
        ) : underWay || connected ? (
          <SwitchingButton
            meaning={underWay ? 'stop' : 'leave'}
            variant="primary"
            size="large"
            icon={underWay ? Square : ArrowLeft}
            aria-disabled={!connected}
            onClick={() => (underWay ? commandRun(LAB_SLOT, { type: 'stop' }) : resetRun(LAB_SLOT))}
          >
            {t(underWay ? 'lab.stop' : 'lab.ownClient.leave')}
          </SwitchingButton>
        ) : (
          <p role="status" className="text-muted">
            {t('lab.ownClient.ended')}
          </p>
        )}
      </div>
    </aside>
  );
}
