import type { CSSProperties, ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { MARKS, PART_ICONS } from '@/components/panels/config/way';
import { valueText } from '@/lib/features/config/describe';
import { bookedText, type Mark, type Stop } from '@/lib/features/present/way';
import { moneyOf } from '@/lib/i18n';
import { each } from './parts';

export const WAY_CSS = `
.way { display: grid; grid-template-columns: repeat(4, minmax(0, 1fr)); gap: 9px; margin-top: 10px; padding: 0; list-style: none; font-size: 10.5px; line-height: 1.35; break-inside: avoid; }
.way > li { position: relative; display: flex; flex-direction: column; gap: 3px; margin: 0; padding: 8px 9px 4px; border: 1px solid var(--color-hairline); border-radius: 10px; }
.way > li[data-mark=unseen] { border: 1px dashed var(--color-strong); background: var(--color-page); }
.way > li + li::before { content: '›'; position: absolute; left: -13px; top: 10px; width: 15px; height: 15px; font: 700 12px/13px Arial, sans-serif; text-align: center; color: var(--color-card); background: var(--color-ink); border-radius: 50%; }
.way p { margin: 0; }
.way .part { display: flex; align-items: center; gap: 3px; font-weight: 600; }
.way .part > span { margin: 0 auto 0 1px; }
.way .word { font-size: 1.3em; font-weight: 700; letter-spacing: -0.015em; }
.way .foot { margin-top: auto; padding-top: 3px; font-size: 0.9em; }
.way .lines, .way .bookings { margin: 2px -5px 0; }
.way .lines { display: grid; grid-template-columns: auto 1fr; gap: 0 5px; padding: 3px 5px; background: var(--color-page); border-radius: 6px; }
.way .lines > :nth-child(odd) { text-align: right; }
.way code { font-size: 8.5px; overflow-wrap: anywhere; }
.way .bookings { display: flex; gap: 3px; }
.way .bookings b { flex: 1; padding: 2px 0; font-size: 1.15em; text-align: center; border-radius: 6px; }
.sign { flex: none; width: 19px; height: 19px; padding: 3px; border-radius: 5px; }`;

function paintOf(mark: Mark): CSSProperties {
  const { symbol, fill, stroke, dash } = MARKS[mark].svg;
  const border = `1px ${dash ? 'dashed' : 'solid'} ${stroke === 'none' ? 'transparent' : stroke}`;
  return { color: symbol, background: fill, border };
}

function Lines({ settings }: Stop): ReactNode {
  const t = useTranslations();
  return (
    <div className="foot">
      <p className="muted">{t('present.way.lines')}</p>
      <div className="lines">
        {each(settings, (setting) => (
          <>
            <code className="muted">{setting.line ?? '–'}</code>
            <code className={setting.line ? undefined : 'muted'}>
              {setting.name}=<wbr />
              <b>{valueText(t, setting)}</b>
              {setting.file && <span className="muted"> {setting.file}</span>}
            </code>
          </>
        ))}
      </div>
    </div>
  );
}

function Bookings(stop: Stop): ReactNode {
  const t = useTranslations();
  return (
    <div className="foot">
      <p className="muted">{t('present.way.books', { money: moneyOf(t, 1) })}</p>
      <div className="bookings">
        {each(stop.marks, (mark) => (
          <b style={paintOf(mark)}>{bookedText(t, mark)}</b>
        ))}
      </div>
    </div>
  );
}

function StopOnPaper(stop: Stop): ReactNode {
  const t = useTranslations();
  const { part, marks, word, text, settings } = stop;
  const Icon = PART_ICONS[part];
  return (
    <li data-mark={marks[0]}>
      <p className="part muted">
        <Icon aria-hidden size={12} />
        <span>{t(`present.way.part.${part}`)}</span>
        {each(marks, (mark) => {
          const Sign = MARKS[mark].Icon;
          return <Sign aria-hidden className="sign" strokeWidth={2.5} style={paintOf(mark)} />;
        })}
      </p>
      <p className="word" style={{ color: MARKS[marks[0]].svg.text }}>
        {word}
      </p>
      {each(text.split('\n'), (point) => (
        <p className="muted">{point}</p>
      ))}
      {settings.length > 0 && <Lines {...stop} />}
      {part === 'effect' && <Bookings {...stop} />}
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
