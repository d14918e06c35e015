import { Bug, Info } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { faultLabel } from '@/components/faults/fault-kinds';
import { Button } from '@/components/ui/button';
import { Notice } from '@/components/ui/notice';
import { Popover } from '@/components/ui/popover';
import type { Translator } from '@/lib/i18n';
import type { Warning } from '@/lib/judge/types';
import { kafkaJsKindOf } from '@/lib/judge/warnings';
import type { Scenario } from '@/lib/scenario/types';

const NAMED_MESSAGES = 5;

export function isAboutKafkaJs({ code }: Warning): boolean {
  return kafkaJsKindOf(code) !== null;
}

export function warningTitle(t: Translator, warning: Warning, scenario: Scenario): string {
  const fault = scenario.faults[warning.fault ?? -1];
  if (fault) return `${faultLabel(t, fault)}:`;
  const { code, messages } = warning;
  const list = messages.slice(0, NAMED_MESSAGES).join(', ') + (messages.length > NAMED_MESSAGES ? ', …' : '');
  const about = t('warnings.messages', { count: messages.length, list });
  const kind = kafkaJsKindOf(code);
  return kind ? `${t(`warnings.kind.${kind}`)} (${about}):` : `${about}:`;
}

/** The first warning in full, and the others a click away. */
export function Warnings({ warnings, scenario }: { warnings: Warning[]; scenario: Scenario }): ReactNode {
  const t = useTranslations();
  const notice = (warning: Warning, action?: ReactNode): ReactNode => (
    <Notice
      key={`${warning.code} ${warning.fault}`}
      icon={isAboutKafkaJs(warning) ? Bug : Info}
      title={warningTitle(t, warning, scenario)}
      action={action}
    >
      {t(`warnings.code.${warning.code}`)}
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
  return first && notice(first, all);
}
