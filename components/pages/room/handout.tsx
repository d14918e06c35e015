import type { ReactNode } from 'react';
import { useFormatter, useTranslations } from 'use-intl';
import { useGlossary } from '@/components/panels/lessons/glossary';
import { settingText } from '@/components/panels/lessons/scenario-texts';
import { useWords } from '@/components/panels/lessons/use-words';
import { renderDocument } from '@/components/panels/report/document';
import { each, Section, Table } from '@/components/panels/report/parts';
import { Diagram } from '@/components/panels/report/story-sections';
import { clusterName } from '@/components/panels/shell/cluster-switch';
import { choicesOf, shareOf } from '@/components/stage/lesson/ballot';
import { answerTexts } from '@/components/stage/lesson/explain-slide';
import { About } from '@/components/ui/about';
import { writeScenario } from '@/lib/core/scenario/write';
import { answerTable, type Question, TABLE_ROWS } from '@/lib/features/compare/questions';
import { labLink } from '@/lib/features/keep/link';
import { POLL_ITEMS, themeOf } from '@/lib/features/lessons/agenda';
import { CHALLENGE_IDS, CHALLENGES } from '@/lib/features/lessons/challenges';
import { settingName } from '@/lib/features/lessons/differences';
import { beliefsOf, POLL_IDS, type PollId, rightAnswerTo } from '@/lib/features/lessons/poll';
import { pollKey } from '@/lib/features/lessons/position';
import { tellingSettings } from '@/lib/features/lessons/telling-settings';
import { DONT_KNOW } from '@/lib/features/lessons/types';
import { type Material, type TaughtLesson, type TaughtStep, taught } from '@/lib/features/rooms/taught';
import { type Locale, translatorFor } from '@/lib/i18n';
import { pollOptionText } from './poll';

const CSS = `
.summary { font-size: 10.5px; line-height: 1.35; }
.summary section { margin-top: 10px; }
.summary h2 { margin-bottom: 1px; font-size: 13px; }
.summary th, .summary td { padding-block: 2px; }
.results table { table-layout: fixed; }
.results th:first-child { width: 64%; }
.results.counted th:first-child { width: 50%; }
.results.counted th:nth-child(2) { width: 32%; }
.results code { display: block; font-size: 0.85em; line-height: 1.35; color: var(--color-muted); }
.results a { font-family: Inter, system-ui, sans-serif; font-weight: 600; color: var(--color-ink); }
.results p { margin: 0 0 2px; }
details { margin-top: 14px; }
summary { padding: 8px 0; font-size: 14px; font-weight: 700; cursor: pointer; border-top: 1px solid var(--color-strong); }
.step { margin-top: 12px; break-inside: avoid; }
.step .columns { grid-template-columns: 3fr 2fr; }
.step pre { font-size: 8.5px; line-height: 1.35; }
.glossary { columns: 2; gap: 24px; font-size: 10.5px; }
.glossary p { margin: 0 0 4px; break-inside: avoid; }
.folded { margin-top: 24px; }
@media print { .folded, .replay, details:not([open]) { display: none; } details { break-before: page; } }
@media screen { .summary { font-size: 12px; } }
@media screen and (max-width: 600px) {
  .step .columns { grid-template-columns: 1fr; gap: 8px; }
  .glossary { columns: 1; }
  .results th:first-child { width: 50%; }
  .guarantees tr { display: grid; grid-template-columns: repeat(3, minmax(0, 1fr)); }
  .guarantees th:first-child { grid-column: 1 / -1; border: 0; }
}
`;

interface ResultsProps extends TaughtLesson {
  /** A seat gets its own predictions, and the trainer the totals. */
  seated: boolean;
  origin: string;
}

/** A row for each question. It names the settings, without which its answer would seem to hold for any. */
function Results({ lesson, steps, seated, origin }: ResultsProps): ReactNode {
  const t = useTranslations();
  const words = useWords();
  const rows = steps.map(({ step, ran, vote, totals = {} }) => {
    const choices = choicesOf(t, words, step);
    const counted = choices.flatMap(({ is, label }) => (totals[is] ? `${label}:\u00a0${totals[is]}` : []));
    return [
      <>
        {words(step.lead)} {words(step.question)}
        <code>
          {tellingSettings(lesson, step)
            .map((path) => `${settingName(path)}=${settingText(t, step.scenario, path)}`)
            .join(', ')}{' '}
          <a className="replay" href={origin + labLink({ ...step.scenario, expect: {} })}>
            {t('room.handout.replay')}
          </a>
        </code>
      </>,
      (seated ? choices.find(({ is }) => is === vote)?.label : counted.join(' · ')) || '–',
      ran ? <b key="answer">{answerTexts(t, words, step, ran.outcome).answer}</b> : t('room.handout.notRun'),
    ];
  });
  const head = [
    t('room.handout.question'),
    t(seated ? 'lessons.mine' : 'room.handout.votes'),
    t('room.handout.result'),
  ];
  return (
    <Section title={words(lesson.title)} whole>
      {lesson.takeaway && <p>{words(lesson.takeaway)}</p>}
      <Table head={head} rows={rows} />
    </Section>
  );
}

function Evidence({ step, ran }: TaughtStep): ReactNode {
  const t = useTranslations();
  const words = useWords();
  if (!ran) return null;
  const { run, outcome } = ran;
  const { answer, why } = answerTexts(t, words, step, outcome);
  return (
    <div className="step">
      <div className="columns">
        <div>
          <p className="muted">{words(step.lead)}</p>
          <h3>{words(step.question)}</h3>
          <p>
            <b>{answer.replace(/\.?$/, '.')}</b> {why}
          </p>
        </div>
        <pre>{writeScenario({ ...run.scenario, expect: {} })}</pre>
      </div>
      <Diagram view={run} message={step.message} steps={[]} />
    </div>
  );
}

/** A seat gets its answers only once the closing poll has been revealed. The trainer gets whatever was voted. */
function Poll({ view, totals, id }: Material & { id: PollId }): ReactNode {
  const t = useTranslations();
  const format = useFormatter();
  const words = useWords();
  const beliefs = beliefsOf(id);
  const wasAsked = POLL_ITEMS.some((kind) =>
    beliefs.some((_, index) => totals?.votes[pollKey({ kind, id }, index)]),
  );
  if (!wasAsked && !view.totals[pollKey({ kind: 'closing', id }, 0)]) return null;
  const cell = (key: string, right: string): string => {
    const vote = view.votes?.[key];
    const counts = totals?.votes[key] ?? {};
    const share = shareOf(counts, right);
    if (share === undefined) return vote ? pollOptionText(t, vote) : '–';
    const all = Object.entries(counts).map(
      ([option, count]) => `${pollOptionText(t, option)}:\u00a0${count}`,
    );
    return `${format.number(share, { style: 'percent' })} (${all.join(' · ')})`;
  };
  const rows = beliefs.map((belief, index) => [
    words(belief.statement),
    ...POLL_ITEMS.map((kind) => cell(pollKey({ kind, id }, index), rightAnswerTo(belief))),
    <b key="answer">{pollOptionText(t, rightAnswerTo(belief))}</b>,
  ]);
  const head = [
    t('room.handout.statement'),
    t('room.poll.before'),
    t('room.poll.after'),
    t('room.handout.answer'),
  ];
  return (
    <Section title={t(`room.item.closing.${id ?? 'title'}`)} whole>
      {totals && <p className="muted">{t('room.poll.rightShare')}</p>}
      <div className="poll">
        <Table head={head} rows={rows} />
      </div>
    </Section>
  );
}

function Answers({ question }: { question: Question }): ReactNode {
  const t = useTranslations();
  const { title, heading, answers } = answerTable(t, question);
  return (
    <Section title={title} whole>
      <div className="guarantees">
        <Table
          head={[heading, ...TABLE_ROWS.map((row) => t(`compare.table.${row}`))]}
          rows={answers.map(({ name, texts }) => [<b key={name}>{name}</b>, ...texts])}
        />
      </div>
    </Section>
  );
}

/** The pages that are printed. */
function Summary({ lessons, ...material }: Material & { lessons: TaughtLesson[] }): ReactNode {
  const { view, totals, origin } = material;
  const t = useTranslations();
  const words = useWords();
  const steps = lessons.flatMap((lesson) =>
    lesson.steps.flatMap(({ ran, vote }) => (ran ? { ...ran, vote } : [])),
  );
  const made = steps.filter(({ vote, outcome }) => vote && vote !== DONT_KNOW && !outcome.objection);
  const right = made.filter(({ vote, outcome }) => vote === outcome.right?.is).length;
  const solved = CHALLENGE_IDS.flatMap((id) => {
    const title = words(CHALLENGES[id].title);
    const count = totals?.solved[id];
    if (count) return t('room.handout.solvedBy', { title, solved: count, seats: totals.seats });
    return view.solved?.includes(id) ? title : [];
  });
  const ranOn = steps.map(
    ({ run: { environment } }) =>
      `${clusterName(t, environment)} · ${environment.client} · ${t(`common.clock.${environment.clock}`)}`,
  );
  return (
    <div className="summary">
      <h1>{t('common.question')}</h1>
      {totals && <p>{t('room.handout.seats', { code: view.code, seats: totals.seats })}</p>}
      {steps.length === 0 && <p className="note">{t('room.handout.empty')}</p>}
      {made.length > 0 && <p>{t('room.handout.score', { right, made: made.length })}</p>}
      {solved.length > 0 && <p>{`${t('room.handout.solved')}: ${solved.join(', ')}`}</p>}
      {steps.length > 0 && (
        <p className="muted">
          {`${[...new Set(ranOn)].join('; ')}. ${t('room.handout.caveat')} `}
          <span className="replay">{t('room.handout.replayHow')}</span>
        </p>
      )}
      <div className={totals ? 'results counted' : 'results'}>
        {each(lessons, (lesson) => (
          <Results {...lesson} seated={!totals} origin={origin} />
        ))}
      </div>
      {each([...POLL_IDS], (id) => (
        <Poll {...material} id={id} />
      ))}
      <Answers question={themeOf(material.course) === 'consumers' ? 'commit' : 'guarantees'} />
    </div>
  );
}

function Handout(material: Material): ReactNode {
  const t = useTranslations();
  const words = useWords();
  const glossary = useGlossary();
  const lessons = taught(material);
  const run = lessons.filter(({ steps }) => steps.some(({ ran }) => ran));
  return (
    <>
      <Summary {...material} lessons={lessons} />
      <p className="folded muted">{t('room.handout.folded')}</p>
      {run.length > 0 && (
        <details>
          <summary>{t('room.handout.appendix')}</summary>
          <p className="muted">{t('room.handout.rerun')}</p>
          {each(run, ({ lesson, steps }) => (
            <Section title={words(lesson.title)}>
              <About subject={lesson.subject}>
                {each(steps, (step) => (
                  <Evidence {...step} />
                ))}
              </About>
            </Section>
          ))}
        </details>
      )}
      <details>
        <summary>{t('lessons.glossary')}</summary>
        <div className="glossary">
          {each(glossary, ({ term, meaning }) => (
            <p>
              <b>{term}:</b> {meaning}
            </p>
          ))}
        </div>
      </details>
    </>
  );
}

/** One HTML file that needs no server. */
export function handout(material: Material, locale: Locale): string {
  return renderDocument(<Handout {...material} />, {
    locale,
    title: translatorFor(locale)('room.handout.title'),
    css: CSS,
  });
}
