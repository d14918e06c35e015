import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { MARKS, PART_ICONS } from '@/components/panels/config/way';
import { valueText } from '@/lib/features/config/describe';
import { type Mark, type Stop, sourceText } from '@/lib/features/present/way';
import { each } from './parts';

export const WAY_CSS = `
.way { display: grid; grid-template-columns: repeat(4, minmax(0, 1fr)); gap: 9px; margin-top: 10px; padding: 0; list-style: none; font-size: 10.5px; line-height: 1.35; break-inside: avoid; }
.way > li { position: relative; display: flex; flex-direction: column; gap: 4px; margin: 0; padding: 8px 10px 6px; border: 1px solid var(--color-hairline); border-radius: 10px; }
.way > li[data-mark=unseen] { border: 1px dashed var(--color-strong); background: var(--color-page); }
.way > li + li::before { content: '›'; position: absolute; left: -13px; top: 10px; width: 15px; height: 15px; font: 700 12px/13px Arial, sans-serif; text-align: center; color: var(--color-card); background: var(--color-ink); border-radius: 50%; }
.way p { margin: 0; }
.way .part { display: flex; align-items: center; gap: 3px; font-weight: 600; }
.way .part > span { margin: 0 auto 0 1px; }
.way .word { font-size: 1.3em; font-weight: 700; letter-spacing: -0.015em; }
.way .line { display: flex; flex-wrap: wrap; align-items: baseline; justify-content: space-between; gap: 0 4px; padding: 1px 0; font-size: 0.9em; border-top: 1px solid var(--color-hairline); }
.way .line > :last-child { margin-left: auto; }
.way .lines { margin-top: auto; }
.way code { min-width: 0; font-size: 9px; overflow-wrap: anywhere; }
.sign { flex: none; width: 19px; height: 19px; padding: 3px; border-radius: 5px; }`;

export function Sign({ mark }: { mark: Mark }): ReactNode {
  const { Icon, svg } = MARKS[mark];
  const border = `1px ${svg.dash ? 'dashed' : 'solid'} ${svg.stroke === 'none' ? 'transparent' : svg.stroke}`;
  return (
    <Icon
      aria-hidden
      className="sign"
      strokeWidth={2.5}
      color={svg.symbol}
      style={{ background: svg.fill, border }}
    />
  );
}

function StopOnPaper({ part, marks, word, text, settings }: Stop): ReactNode {
  const t = useTranslations();
  const Icon = PART_ICONS[part];
  return (
    <li data-part={part} data-mark={marks[0]}>
      <p className="part muted">
        <Icon aria-hidden size={12} />
        <span>{t(`present.way.part.${part}`)}</span>
        {each(marks, (mark) => (
          <Sign mark={mark} />
        ))}
      </p>
      <p className="word" style={{ color: MARKS[marks[0]].svg.text }}>
        {word}
      </p>
      <p className="muted">{text}</p>
      <div className="lines">
        {each(settings, (setting) => (
          <p className={setting.line ? 'line' : 'line muted'}>
            <code>
              {setting.name}=<wbr />
              <b>{valueText(t, setting)}</b>
            </code>
            <span>{sourceText(t, setting)}</span>
          </p>
        ))}
      </div>
    </li>
  );
}

/** Needs `WAY_CSS`. */
export function WayOnPaper({ stops }: { stops: Stop[] }): ReactNode {
  const t = useTranslations('present.way');
  return (
    <ol className="way" aria-label={t('title')}>
      {each(stops, (stop) => (
        <StopOnPaper {...stop} />
      ))}
    </ol>
  );
}
