import { clsx } from 'clsx';
import { Cable } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { Breakable } from '@/components/ui/breakable';
import {
  type AnyRemark,
  locationText,
  originText,
  remarkText,
  valueText,
} from '@/lib/features/config/describe';
import type { Setting } from '@/lib/features/config/types';

/** The texts are shared with the command, and mark code with backticks. */
function WithCode({ children }: { children: string }): ReactNode {
  return children.split('`').map((part, index) =>
    index % 2 === 1 ? (
      <code key={index} className="whitespace-nowrap font-semibold text-ink">
        {part}
      </code>
    ) : (
      <Breakable key={index}>{part}</Breakable>
    ),
  );
}

function Row({ setting, withOrigin }: { setting: Setting; withOrigin: boolean }): ReactNode {
  const t = useTranslations();
  return (
    <div
      className={clsx(
        'grid grid-cols-[1fr_auto] gap-x-2 border-l-2 py-0.5 pl-2',
        setting.line && 'border-l-ink',
      )}
    >
      <dt title={setting.key} className="font-mono text-fact leading-4">
        <Breakable>{setting.name}</Breakable>
      </dt>
      <dd className="max-w-36 truncate text-right font-mono font-semibold text-label leading-4">
        {valueText(t, setting)}
      </dd>
      {withOrigin && (
        <dd className="wrap-anywhere col-span-2 text-fact text-muted">
          {originText(t, setting)}
          {setting.variable && `, ${setting.variable}`}
        </dd>
      )}
    </div>
  );
}

/** What the file or its framework sets, each with its origin, and then the client's defaults together. */
export function Settings({ settings }: { settings: Setting[] }): ReactNode {
  const t = useTranslations('check');
  const defaults = settings.filter(({ origin, line }) => origin === 'client-default' && !line);
  const others = settings.filter((setting) => !defaults.includes(setting));
  return (
    <div className="flex flex-col gap-2 empty:hidden short:gap-1.5">
      {others.length > 0 && (
        <dl className="flex flex-col gap-1 short:gap-0.5">
          {others.map((setting) => (
            <Row key={setting.name} setting={setting} withOrigin />
          ))}
        </dl>
      )}
      {defaults.length > 0 && (
        <div>
          <p className="mb-0.5 text-fact text-muted">{t('defaults')}</p>
          <dl>
            {defaults.map((setting) => (
              <Row key={setting.name} setting={setting} withOrigin={false} />
            ))}
          </dl>
        </div>
      )}
    </div>
  );
}

/** The way to an answer where a file gives none. */
export function WireAdvice({ children }: { children: string }): ReactNode {
  return (
    <p className="flex gap-2 rounded-control bg-page px-3 py-2.5">
      <Cable aria-hidden className="mt-px size-4 shrink-0 text-muted" />
      <span>
        <WithCode>{children}</WithCode>
      </span>
    </p>
  );
}

export function RemarkList({ remarks, className }: { remarks: AnyRemark[]; className?: string }): ReactNode {
  const t = useTranslations();
  return (
    <ul className={clsx('flex flex-col gap-1.5 [overflow-wrap:anywhere]', className)}>
      {remarks.map((remark, index) => (
        <li key={index}>
          {remark.line && (
            <b
              className={clsx(
                'mr-1 inline-block font-semibold text-ink',
                !remark.file && 'first-letter:uppercase',
              )}
            >
              {locationText(t, remark)}:
            </b>
          )}
          <WithCode>{remarkText(t, remark)}</WithCode>
        </li>
      ))}
    </ul>
  );
}
