import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { choicesOf } from '@/components/lessons/ballot';
import { answerTexts } from '@/components/lessons/explain-slide';
import { useGlossary } from '@/components/lessons/glossary';
import { About, useWords } from '@/components/lessons/texts';
import { renderDocument } from '@/components/report/document';
import { each, Section, Table } from '@/components/report/parts';
import { Diagram } from '@/components/report/story-sections';
import { clusterName } from '@/components/shell/cluster-switch';
import { type Locale, translatorFor } from '@/lib/i18n';
import { type Course, lessonOf } from '@/lib/lessons/agenda';
import { CHALLENGE_IDS, CHALLENGES } from '@/lib/lessons/challenges';
import { outcomeOf, type StepOutcome } from '@/lib/lessons/outcome';
import { BELIEFS, rightAnswerTo } from '@/lib/lessons/poll';
import { pollKey, questionKey } from '@/lib/lessons/position';
import { DONT_KNOW, type Lesson, type Step } from '@/lib/lessons/types';
import type { RoomView, SeatView } from '@/lib/rooms/views';
import { PRESET_NAMES } from '@/lib/scenario/presets';
import { writeScenario } from '@/lib/scenario/write';
import type { RunView } from '@/lib/view/run-view';
import { pollOptionText } from './poll';

const CSS = `
.step { margin-top: 12px; break-inside: avoid; }
.step .columns { grid-template-columns: 3fr 2fr; }
.step pre { font-size: 8.5px; line-height: 1.35; }
.lesson > h2 { padding-top: 8px; font-size: 16px; border-top: 1px solid var(--color-strong); }
.glossary { columns: 2; gap: 24px; font-size: 10.5px; }
.glossary p { margin: 0 0 4px; break-inside: avoid; }
@media screen and (max-width: 600px) { .step .columns { grid-template-columns: 1fr; gap: 8px; } .glossary { columns: 1; } }
`;

interface Material {
  course: Course;
  view: RoomView & Partial<SeatView>;
  /** By question. */
  runs: Map<string, RunView>;
}

interface TaughtStep {
  step: Step;
  run: RunView;
  outcome: StepOutcome;
  vote: string | undefined;
}

/** The lessons that the room has run, with the steps that it ran. */
function taught({ course, view, runs }: Material): { lesson: Lesson; steps: TaughtStep[] }[] {
  return course.agenda.flatMap((item) => {
    const lesson = lessonOf(course, item);
    const steps = (lesson?.steps ?? []).flatMap((step, index) => {
      const key = questionKey(item, index);
      const run = runs.get(key);
      return run ? [{ step, run, outcome: outcomeOf(step, run), vote: view.votes?.[key] }] : [];
    });
    return lesson && steps.length > 0 ? [{ lesson, steps }] : [];
  });
}

function StepPart({ step, run, outcome, vote, seated }: TaughtStep & { seated: boolean }): ReactNode {
  const t = useTranslations();
  const words = useWords();
  const { answer, why } = answerTexts(t, words, step, outcome);
  const predicted = choicesOf(t, words, step).find(({ is }) => is === vote)?.label ?? t('room.handout.none');
  const { cluster: kind, kafka, client } = run.environment;
  const rows = [
    ...(seated ? [[t('lessons.mine'), predicted]] : []),
    [t('room.handout.result'), <b key="answer">{answer}</b>],
  ];
  return (
    <div className="step">
      <div className="columns">
        <div>
          <p className="muted">{words(step.lead)}</p>
          <h3>{words(step.question)}</h3>
          <Table rows={rows} />
          <p>{why}</p>
          <p className="muted">
            {clusterName(t, { kind, kafka })} · {client}
          </p>
        </div>
        <pre>{writeScenario({ ...run.scenario, expect: {} })}</pre>
      </div>
      <Diagram view={run} message={step.message} steps={[]} />
    </div>
  );
}

/** Its answers are given only once the closing poll has been revealed. */
function Poll({ view }: Pick<Material, 'view'>): ReactNode {
  const t = useTranslations();
  const words = useWords();
  if (!view.totals[pollKey('closing', 0)]) return null;
  const polls = view.votes ? (['opening', 'closing'] as const) : [];
  const rows = BELIEFS.map((belief, index) => [
    words(belief.statement),
    ...polls
      .map((kind) => view.votes?.[pollKey(kind, index)])
      .map((vote) => (vote ? pollOptionText(t, vote) : '–')),
    <b key="answer">{pollOptionText(t, rightAnswerTo(belief))}</b>,
  ]);
  const own = polls.map((kind) => t(kind === 'opening' ? 'room.poll.before' : 'room.poll.after'));
  return (
    <Section title={t('room.item.closing.title')} whole>
      <Table head={[t('room.handout.statement'), ...own, t('room.handout.answer')]} rows={rows} />
    </Section>
  );
}

function Guarantees(): ReactNode {
  const t = useTranslations();
  const columns = ['mechanism', 'covers', 'gaps'] as const;
  const rows = PRESET_NAMES.map((preset) => [
    <b key={preset}>{t(`common.preset.${preset}.name`)}</b>,
    ...columns.map((column) => t(`compare.guarantee.${preset}.${column}`)),
  ]);
  return (
    <Section title={t('compare.table.title')} whole>
      <Table head={['', ...columns.map((column) => t(`compare.table.${column}`))]} rows={rows} />
    </Section>
  );
}

function Handout(material: Material): ReactNode {
  const t = useTranslations();
  const words = useWords();
  const glossary = useGlossary();
  const { view } = material;
  const lessons = taught(material);
  const made = lessons
    .flatMap(({ steps }) => steps)
    .filter(({ vote, outcome }) => vote && vote !== DONT_KNOW && !outcome.objection);
  const right = made.filter(({ vote, outcome }) => vote === outcome.right?.is).length;
  const solved = CHALLENGE_IDS.filter((id) => view.solved?.includes(id)).map((id) =>
    words(CHALLENGES[id].title),
  );
  return (
    <>
      <h1>{t('common.question')}</h1>
      {made.length > 0 && <p>{t('room.handout.score', { right, made: made.length })}</p>}
      {solved.length > 0 && <p>{`${t('room.handout.solved')}: ${solved.join(', ')}`}</p>}
      <p className="muted">{t('room.handout.rerun')}</p>
      <Guarantees />
      <Poll view={view} />
      {each(lessons, ({ lesson, steps }) => (
        <section className="lesson">
          <h2>{words(lesson.title)}</h2>
          <About subject={lesson.subject}>
            {each(steps, (step) => (
              <StepPart {...step} seated={view.votes !== undefined} />
            ))}
          </About>
          {lesson.takeaway && <p className="note">{words(lesson.takeaway)}</p>}
        </section>
      ))}
      <Section title={t('lessons.glossary')}>
        <div className="glossary">
          {each(glossary, ({ term, meaning }) => (
            <p>
              <b>{term}:</b> {meaning}
            </p>
          ))}
        </div>
      </Section>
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
