import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import { useWords } from '@/components/panels/lessons/use-words';
import { textWidth } from '@/components/pictures/marks/text-width';
import { About } from '@/components/ui/about';
import type { Phase } from '@/lib/features/lessons/position';
import type { Lesson, Step } from '@/lib/features/lessons/types';
import { Ballot, type Voting } from './ballot';
import { ChangeSlide } from './change-slide';
import { ExplainSlide } from './explain-slide';
import { RunSlide } from './run-slide';
import { Setup } from './setup';
import type { ShownRun } from './use-shown-run';

/** What one line holds; a longer text is set smaller. */
const LINE_WIDTH = 772;

interface StepProps {
  lesson: Lesson;
  step: Step;
  voting: Voting;
  /** Stands above the set-up. */
  aside?: ReactNode;
}

function PredictSlide({ lesson, step, voting, aside }: StepProps): ReactNode {
  const words = useWords();
  const [lead, question] = [words(step.lead), words(step.question)];
  return (
    <div className="grid min-h-0 flex-1 grid-cols-1 content-start gap-4 stage:grid-cols-[minmax(0,1fr)_404px] stage:grid-rows-1 stage:gap-6">
      <div className="flex min-h-0 flex-col break-words">
        <p
          className={clsx(
            'text-[17px]/[1.3] text-muted tracking-tight',
            textWidth(lead, 34) > LINE_WIDTH ? 'stage:text-[28px]/[36px]' : 'stage:text-[36px]/[48px]',
          )}
        >
          {lead}
        </p>
        <h2
          className={clsx(
            'mt-1 mb-4 font-semibold text-[24px]/[1.2] tracking-tight stage:mt-2',
            textWidth(question, 44) > LINE_WIDTH ? 'stage:text-[38px]/[46px]' : 'stage:text-[44px]/[54px]',
          )}
        >
          {question}
        </h2>
        <Ballot step={step} voting={voting} />
      </div>
      <div className="flex min-h-0 flex-col justify-end gap-3">
        {aside}
        <Setup lesson={lesson} step={step} />
      </div>
    </div>
  );
}

function PhaseSlide({
  phase,
  run,
  ...props
}: StepProps & { phase: Phase; run: ShownRun | undefined }): ReactNode {
  const { lesson, step, voting } = props;
  if (phase === 'predict') return <PredictSlide {...props} />;
  if (phase === 'change') return <ChangeSlide lesson={lesson} step={step} />;
  if (phase === 'explain' && run?.result && run.view)
    return <ExplainSlide step={step} run={run} view={run.view} {...voting} />;
  return <RunSlide run={run} step={step} />;
}

/** One step of a lesson in one of its four phases, alike for a projector, a desk and a phone. */
export function StepSlide(props: StepProps & { phase: Phase; run: ShownRun | undefined }): ReactNode {
  return (
    <About subject={props.lesson.subject}>
      <PhaseSlide key={props.lesson.steps.indexOf(props.step)} {...props} />
    </About>
  );
}
