import { ChevronsRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { INK } from '@/components/marks/chip';
import { focusOf, type PictureProps } from '@/components/marks/picture';
import { useSize } from '@/components/marks/use-size';
import { Button } from '@/components/ui/button';
import { CardHeading } from '@/components/ui/card';
import type { FlowStep } from './collect';
import { ArrowLine } from './flow-marks';
import { FlowSvg } from './flow-svg';

export function FlowDiagram({
  view,
  selected,
  onSelect,
  steps,
}: PictureProps & { steps?: readonly FlowStep[] }): ReactNode {
  const t = useTranslations('flow');
  const [ref, { width, height }] = useSize();
  const focus = view && focusOf(view, selected);
  const note = focus === null ? t(view?.settled ? 'last' : 'following') : t('zoomed', { message: focus });
  return (
    <div data-picture="flow" className="flex size-full min-h-0 flex-col">
      <CardHeading title={t('title')} note={view && note}>
        {selected !== null && view?.settled === false && (
          <Button
            size="small"
            variant="quiet"
            icon={ChevronsRight}
            className="-my-0.5"
            onClick={() => onSelect(null)}
          >
            {t('follow')}
          </Button>
        )}
        <ArrowKey dashed={false} text={t('request')} />
        <ArrowKey dashed text={t('answer')} />
      </CardHeading>
      <div className="relative min-h-0 flex-1">
        <div ref={ref} className="absolute inset-0 overflow-x-auto overflow-y-hidden">
          {width > 0 && (
            <FlowSvg
              view={view}
              focus={focus}
              width={width}
              height={height}
              steps={steps}
              onSelect={onSelect}
            />
          )}
        </div>
      </div>
    </div>
  );
}

function ArrowKey({ dashed, text }: { dashed: boolean; text: string }): ReactNode {
  return (
    <span className="ml-2 flex items-center gap-1.5 text-label text-muted">
      <svg aria-hidden="true" width={26} height={10}>
        <ArrowLine
          points={[
            [0, 5],
            [26, 5],
          ]}
          color={INK}
          bold
          dashed={dashed}
          head
        />
      </svg>
      {text}
    </span>
  );
}
