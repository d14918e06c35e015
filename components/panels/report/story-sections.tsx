import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { FlowSvg } from '@/components/pictures/flow/flow-svg';
import { GroupSvg } from '@/components/pictures/group/group-svg';
import { isProducersStory, LAG, LANE, showsGroup } from '@/components/pictures/group/sizes';
import { OUTCOMES } from '@/components/ui/outcome';
import type { RunView } from '@/lib/core/view/run-view';
import { cureFor } from '@/lib/explain/cure/cure';
import { messagesToTell, type StoryStep, storyOf, timeText } from '@/lib/explain/story/story';
import { storyTitle } from '@/lib/explain/wording/account';
import { type Advice, adviceFor } from '@/lib/explain/wording/advice';
import { cureText } from '@/lib/explain/wording/cures';
import { each, Outcome, Section } from './parts';

/** Drawn wider than the page and scaled down, since paper resolves smaller type than a screen. */
const DIAGRAM_WIDTH = 900;
const CANDIDATES = 30;

interface OfMessage {
  view: RunView;
  message: number;
}

export function Diagram({ view, message, steps }: OfMessage & { steps?: StoryStep[] }): ReactNode {
  if (showsGroup(view) && !isProducersStory(view, message)) {
    const heights = { lane: LANE.twiceTitled, lag: LAG.least };
    return (
      <figure>
        <GroupSvg view={view} focus={message} steps={steps} width={DIAGRAM_WIDTH} heights={heights} />
      </figure>
    );
  }
  const extraRows = Number(view.hasConsumer) + Number(view.replicas.troubled);
  const height = 200 + 52 * extraRows;
  return (
    <figure>
      <FlowSvg view={view} focus={message} steps={steps} width={DIAGRAM_WIDTH} height={height} />
    </figure>
  );
}

function CureNote({ view, message }: OfMessage): ReactNode {
  const t = useTranslations();
  const cure = cureFor(view, message);
  if (!cure) return null;
  return (
    <p className="note">
      <b>{t('none' in cure ? 'cure.noneTitle' : 'report.proposal')}:</b>{' '}
      {each('none' in cure ? [] : cure.settings, (setting) => (
        <code>{setting}</code>
      ))}
      {cureText(t, cure)}
    </p>
  );
}

/** What to change in a service of the user's. */
export function AdviceNote({ why, paragraphs = [] }: Partial<Advice>): ReactNode {
  const t = useTranslations();
  if (paragraphs.length === 0) return null;
  return (
    <div className="note">
      {why && <p>{why}</p>}
      <p>
        <b>{t('service.adviceTitle')}</b>
      </p>
      {each(paragraphs, (paragraph) => (
        <p>{paragraph}</p>
      ))}
    </div>
  );
}

export function ToldStory({ view, message }: OfMessage): ReactNode {
  const t = useTranslations();
  const { steps, omitted, endings } = storyOf(view, message, t);
  return (
    <>
      <Diagram view={view} message={message} steps={steps} />
      <ol className="steps">
        {each(steps, ({ number, title, text, tone, facts, event }) => (
          <li>
            <b>{number}</b>
            <p>
              <b style={{ color: tone && OUTCOMES[tone].svg.text }}>{title}.</b> {text}{' '}
              {each(facts, ({ name, value }) => (
                <code className="fact">{`${name} ${value}`}</code>
              ))}
            </p>
            <span className="muted">{timeText(t, event.t)}</span>
          </li>
        ))}
      </ol>
      {omitted > 0 && <p className="muted">{t('story.omitted', { count: omitted })}</p>}
      {each(endings, ({ tone, text }) => (
        <p style={{ marginTop: 4 }}>
          <Outcome kind={tone}>{text}</Outcome>
        </p>
      ))}
    </>
  );
}

/** The gravest anomalies that went differently; in a clean run the messages that faults hit, or else the very first. */
export function Stories({
  view,
  most,
  prefix = '',
}: {
  view: RunView;
  most: number;
  prefix?: string;
}): ReactNode {
  const t = useTranslations();
  const plots = new Map<string, number>();
  const affected = view.affectedMessages().length;
  const hit = view.timeline.firings.slice(0, CANDIDATES).flatMap(({ messages }) => messages.slice(0, 1));
  for (const message of affected > 0 ? messagesToTell(view, CANDIDATES) : hit) {
    const plot = storyOf(view, message, t)
      .steps.map(({ kind }) => kind)
      .join();
    if (!plots.has(plot)) plots.set(plot, message);
  }
  const told = [...plots.values()].slice(0, most).sort((a, b) => a - b);
  const untold = affected - told.length;
  return (
    <>
      {each(told.length > 0 ? told : [view.firstAnomaly() ?? 1], (message) => (
        <Section title={prefix + storyTitle(t, view, message)}>
          <ToldStory view={view} message={message} />
          <CureNote view={view} message={message} />
          <AdviceNote {...adviceFor(t, view, message)} />
        </Section>
      ))}
      {untold > 0 && (
        <p className="muted" style={{ marginTop: 8 }}>
          {t('report.untold', { count: untold })}
        </p>
      )}
    </>
  );
}
