import { Bug, Info } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { faultLabel } from '@/components/panels/faults/fault-kinds';
import { Button } from '@/components/ui/button';
import { Notice } from '@/components/ui/notice';
import { Popover } from '@/components/ui/popover';
import type { Warning } from '@/lib/core/judge/types';
import { kafkaJsKindOf } from '@/lib/core/judge/warnings';
import type { Scenario } from '@/lib/core/scenario/types';
import type { Translator } from '@/lib/i18n';

const NAMED_MESSAGES = 5;

export function isAboutKafkaJs({ code }: Warning): boolean {
  return kafkaJsKindOf(code) !== null;
}

export function warningTitle(t: Translator, warning: Warning, scenario: Scenario): string {
  const fault = scenario.faults[warning.fault ?? -1];
  if (fault) return `${faultLabel(t, fault)}:`;
  const { code, messages, detail } = warning;
  if (detail !== undefined) return `${t('lab.ownClient.title')}:`;
  const list = messages.slice(0, NAMED_MESSAGES).join(', ') + (messages.length > NAMED_MESSAGES ? ', …' : '');
  const about = t('warnings.messages', { count: messages.length, list });
  const kind = kafkaJsKindOf(code);
  return kind ? `${t(`warnings.kind.${kind}`)} (${about}):` : `${about}:`;
}

export function warningText(t: Translator, { code, detail }: Warning): string {
  return [t(`warnings.code.${code}`), detail].join(' ').trim();
}

interface WarningsProps {
  warnings: Warning[];
  scenario: Scenario;
  /** An action for a run that KafkaJS has shaped. */
  onKafkaJs?: ReactNode;
}

/** The first warning in full, and the others a click away. */
export function Warnings({ warnings, scenario, onKafkaJs }: WarningsProps): ReactNode {
  const t = useTranslations();
  const notice = (warning: Warning, action?: ReactNode): ReactNode => (
    <Notice
      key={`${warning.message} ${warning.fault}`}
      icon={isAboutKafkaJs(warning) ? Bug : Info}
      title={warningTitle(t, warning, scenario)}
      action={action}
    >
      {warningText(t, warning)}
    </Notice>
  );
  const [first] = warnings;
  const all = warnings.length > 1 && (
    <Popover
      label={t('warnings.title')}
      align="end"
      className="flex w-[560px] flex-col gap-2"
      trigger={<Button size="small">{t('warnings.all', { count: String(warnings.length) })}</Button>}
    >
      {warnings.map((warning) => notice(warning))}
    </Popover>
  );
  return (
    first &&
    notice(
      first,
      <>
        {warnings.some(isAboutKafkaJs) && onKafkaJs}
        {all}
      </>,
    )
  );
}
