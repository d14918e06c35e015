import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { Chip, chipWidth, HAIRLINE, INK, MUTED, STRONG, SUNKEN } from '@/components/pictures/marks/chip';
import { keyMaker } from '@/components/pictures/marks/keys';
import { Selectable, SelectableGroup } from '@/components/pictures/marks/selectable';
import { OUTCOMES } from '@/components/ui/outcome';
import { composeUpright, type Frame } from './compose';
import { LANE_ICONS } from './flow-lanes';
import { ArrowLine } from './flow-marks';
import { CHIP_HEIGHT } from './layout';
import type { Lane, Mark } from './scene';

const ROW = 38;
const COLUMNS = { producer: 14, network: 50, broker: 96, consumer: 148 };

type Column = keyof typeof COLUMNS;

const columnOf = (lane: Lane): Column => (typeof lane === 'number' ? 'broker' : lane);
const xOf = ({ lane }: Mark): number => COLUMNS[columnOf(lane)];
const halfOf = ({ shape }: Mark): number =>
  typeof shape === 'string' ? 3 : chipWidth(shape, CHIP_HEIGHT) / 2;

function Label({ mark }: { mark: Mark }): ReactNode {
  const t = useTranslations('flow');
  const { title, detail, tone, strong, steps = [], wait, lane, shape, events } = mark;
  const broker = typeof lane === 'number' && events[0].type === 'forwarded' && t('broker', { broker: lane });
  const facts = [wait?.text, strong && broker, detail].filter(Boolean).join(' · ');
  return (
    <li className="flex items-center gap-1" style={{ height: ROW }}>
      {steps.map((step) => (
        <span
          key={step}
          data-step={step}
          className="grid size-[17px] shrink-0 place-items-center rounded-full bg-ink font-bold text-card text-fact"
        >
          {step}
        </span>
      ))}
      <p className="wrap-anywhere min-w-0 text-fact text-muted leading-3">
        <span className={strong ? `block font-semibold ${tone ? OUTCOMES[tone].text : 'text-ink'}` : 'block'}>
          {title ?? (shape === 'tip' && t('answered'))}
        </span>
        {facts}
      </p>
    </li>
  );
}

interface FlowColumnProps extends Pick<Frame, 'view' | 'focus'> {
  steps?: Frame['steps'];
  onSelect(message: number): void;
}

/** The flow where it is too narrow for its width: time runs downwards, and each mark has a line of its own. */
export function FlowColumn({ view, focus, steps = [], onSelect }: FlowColumnProps): ReactNode {
  const t = useTranslations();
  const marks = composeUpright({ view, t, focus, steps });
  const columns = (Object.keys(COLUMNS) as Column[]).filter(
    (name) => name !== 'consumer' || view.hasConsumer,
  );
  const width = Math.max(view.hasConsumer ? 184 : 132, ...marks.map((mark) => xOf(mark) + halfOf(mark) + 1));
  const height = marks.length * ROW;
  const yOf = (mark: Mark): number => (marks.indexOf(mark) + 0.5) * ROW;
  const keyOf = keyMaker();
  const keys = marks.map(({ events: [{ t: time, type }] }) => keyOf(`${time}:${type}`));
  const arrow = (mark: Mark): ReactNode => {
    if (!mark.arrow) return null;
    const { from, kind, lost } = mark.arrow;
    const rim = Math.sign(xOf(mark) - xOf(from)) * (halfOf(mark) + 1);
    const start = yOf(from) + (typeof from.shape === 'string' ? 0 : CHIP_HEIGHT / 2);
    const beside = Math.abs(rim) + 8 < Math.abs(xOf(mark) - xOf(from)) && rim !== 0;
    const end: [number, number] = beside
      ? [xOf(mark) - rim, yOf(mark)]
      : [xOf(mark), yOf(mark) - CHIP_HEIGHT / 2];
    const corner = Math.max(start, yOf(mark) - ROW + CHIP_HEIGHT / 2 + 2);
    return (
      <ArrowLine
        points={[[xOf(from), start], [xOf(from), corner], end]}
        color={lost ? OUTCOMES.lost.svg.text : mark.strong ? INK : STRONG}
        bold={mark.strong}
        dashed={kind === 'answer'}
        head={mark.lane !== 'network'}
      />
    );
  };
  return (
    <div data-upright className="pt-1">
      <ul className="flex flex-wrap gap-x-3 pb-1 text-fact text-muted">
        {columns.map((name) => {
          const Icon = LANE_ICONS[name];
          return (
            <li key={name} className="flex items-center gap-1">
              <Icon aria-hidden className="size-3" />
              {t(`flow.${name === 'broker' ? 'brokers' : name}`)}
            </li>
          );
        })}
      </ul>
      <div className="flex gap-1.5">
        <svg
          width={width}
          height={height + 22}
          viewBox={`0 -22 ${width} ${height + 22}`}
          aria-label={t('flow.title')}
          className="shrink-0"
        >
          <rect x={COLUMNS.network - 14} y={-22} width={28} height={height + 22} rx={7} fill={SUNKEN} />
          {columns.map((name) => {
            const Icon = LANE_ICONS[name];
            return (
              <g key={name} transform={`translate(${COLUMNS[name]} 0)`}>
                <Icon x={-7} y={-17} size={14} color={MUTED} />
                {name !== 'network' && <line y2={height} stroke={HAIRLINE} />}
              </g>
            );
          })}
          {marks.map((mark, index) => (
            <g key={keys[index]}>{arrow(mark)}</g>
          ))}
          <SelectableGroup label={t('common.marks')} empty={marks.length === 0}>
            {marks.map((mark, index) => {
              const { shape, message, strong, events } = mark;
              return (
                <g key={keys[index]} data-event={events[0].type}>
                  {shape === 'dot' && (
                    <circle cx={xOf(mark)} cy={yOf(mark)} r={4} fill={strong ? INK : STRONG} />
                  )}
                  {typeof shape !== 'string' && (
                    <Selectable
                      label={t('flow.select', { message: message ?? 0 })}
                      onSelect={message === undefined ? undefined : () => onSelect(message)}
                    >
                      <Chip x={xOf(mark)} y={yOf(mark)} height={CHIP_HEIGHT} {...shape} />
                    </Selectable>
                  )}
                </g>
              );
            })}
          </SelectableGroup>
        </svg>
        <ol className="min-w-0 flex-1 pt-[22px]">
          {marks.map((mark, index) => (
            <Label key={keys[index]} mark={mark} />
          ))}
        </ol>
      </div>
    </div>
  );
}
