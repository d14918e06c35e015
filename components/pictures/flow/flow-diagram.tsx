import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { INK } from '@/components/pictures/marks/chip';
import { FollowButton } from '@/components/pictures/marks/follow-button';
import { focusOf, type PictureProps } from '@/components/pictures/marks/picture';
import type { NumberedStep } from '@/components/pictures/marks/step-badges';
import { CardHeading } from '@/components/ui/card';
import { useSize } from '@/components/ui/use-size';
import { FlowColumn } from './flow-column';
import { ArrowLine } from './flow-marks';
import { FlowSvg } from './flow-svg';

/** In less, as on a phone, the flow runs downwards and takes the height that it needs. */
const LEAST_WIDTH = 480;

type FlowDiagramProps = PictureProps & { steps?: readonly NumberedStep[] };

export function FlowDiagram({ view, selected, ...rest }: FlowDiagramProps): ReactNode {
  const t = useTranslations('flow');
  const [ref, size] = useSize();
  const focus = view && focusOf(view, selected);
  const note =
    focus === null ? t(view?.isGrowing === false ? 'last' : 'following') : t('zoomed', { message: focus });
  return (
    <div data-picture="flow" className="@container flex size-full flex-col">
      <CardHeading title={t('title')} note={view && note}>
        <FollowButton view={view} selected={selected} onSelect={rest.onSelect} />
        <ArrowKey dashed={false} text={t('request')} />
        <ArrowKey dashed text={t('answer')} />
      </CardHeading>
      <div ref={ref} className="relative flex-1">
        {size.width > 0 && size.width < LEAST_WIDTH ? (
          view ? (
            <FlowColumn view={view} focus={focus} {...rest} />
          ) : (
            <p className="py-2 text-label text-muted">{t('empty')}</p>
          )
        ) : (
          <div className="absolute inset-0 overflow-x-auto overflow-y-hidden">
            {size.width > 0 && <FlowSvg view={view} focus={focus} {...size} {...rest} />}
          </div>
        )}
      </div>
    </div>
  );
}

function ArrowKey({ dashed, text }: { dashed: boolean; text: string }): ReactNode {
  return (
    <span className="ml-2 flex @max-md:hidden items-center gap-1.5 text-label text-muted">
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
