import { X, Zap } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { CARD, HAIRLINE, INK, SUNKEN } from '@/components/pictures/marks/chip';
import { type FaultTarget, traitsOf } from '@/lib/core/faults/catalogue';
import { isAboutGroup } from '@/lib/core/scenario/consumer-rules';
import type { Fault, Scenario } from '@/lib/core/scenario/types';

type Lane = 0 | 1 | 2;

const Y = [22, 80, 138] as const;
const LANE_OF: Record<FaultTarget, Lane> = { producer: 0, request: 1, answer: 1, broker: 2, consumer: 2 };
const SENT_X = 122;
const ARRIVED_X = 142;
const FAULT_X = 186;
const CENTRED = { textAnchor: 'middle', dominantBaseline: 'central' } as const;
const LOST = 'var(--color-lost)';

/** How far the message gets before the fault, and the lane in which that strikes. */
function plotOf(fault: Fault | undefined): { reaches: Lane; strikes?: Lane } {
  if (!fault) return { reaches: 2 };
  const { target } = traitsOf(fault);
  const unsent = fault.kind === 'zombie-producer' || ('when' in fault && fault.when === 'before-send');
  return { reaches: unsent ? 0 : target === 'request' ? 1 : 2, strikes: LANE_OF[target] };
}

/** Who sends what the sketch shows, and who is to get it. */
function endsOf(scenario: Scenario): [from: string, to: string] {
  const [fault] = scenario.faults;
  if (fault && 'request' in fault && fault.request === 'offset-commit') return ['Consumer', 'Broker'];
  const isReading = fault ? traitsOf(fault).target === 'consumer' : isAboutGroup(scenario);
  return isReading ? ['Broker', 'Consumer'] : ['Producer', 'Broker'];
}

/** The first planned fault up to its moment. It shows nothing of the outcome, which only a run knows. */
export function FaultSketch({ scenario, message }: { scenario: Scenario; message: number }): ReactNode {
  const t = useTranslations('faults');
  const [fault] = scenario.faults;
  const { reaches, strikes } = plotOf(fault);
  const [from, to] = endsOf(scenario);
  const lanes = [from, t('group.network'), to];
  const isLoss = fault?.kind === 'lose-ack' || fault?.kind === 'lose-request';
  const color = isLoss ? LOST : INK;
  const Icon = isLoss ? X : Zap;
  const faultX = reaches === 1 ? ARRIVED_X : reaches === strikes ? FAULT_X + 6 : FAULT_X;
  const tip = reaches === 1 ? { x: ARRIVED_X - 6, y: Y[1] - 19 } : { x: ARRIVED_X - 2, y: Y[2] - 19 };
  const open = strikes === 0 || (!fault && to === 'Consumer') ? 2 : 0;
  return (
    <svg
      aria-hidden="true"
      viewBox="0 0 372 160"
      className="max-h-full min-h-0 w-full"
      fontSize={18}
      fontWeight={600}
      fill={INK}
    >
      <rect y={Y[1] - 20} width={372} height={40} rx={8} fill={SUNKEN} />
      {lanes.map((name, lane) => (
        <text key={name} x={10} y={Y[lane]} dominantBaseline="central">
          {name}
        </text>
      ))}
      {([0, 2] as const).map((lane) => (
        <path
          key={lane}
          d={`M108 ${Y[lane]}H${lane === strikes ? faultX : 372}`}
          stroke={HAIRLINE}
          strokeWidth={2}
        />
      ))}
      {reaches > 0 && (
        <g>
          <circle cx={SENT_X} cy={Y[0]} r={6} />
          <path d={`M${SENT_X} ${Y[0]}L${tip.x} ${tip.y - 4}`} stroke={INK} strokeWidth={2.2} />
          <path d="M0 0l-5.5-11h11z" transform={`translate(${tip.x + 1} ${tip.y + 1}) rotate(-13)`} />
        </g>
      )}
      {reaches !== 1 && (
        <g transform={`translate(${ARRIVED_X} ${Y[reaches]})`}>
          <rect x={-26} y={-17} width={52} height={34} rx={7} fill={CARD} stroke={INK} strokeWidth={1.5} />
          <text {...CENTRED} className="font-mono">
            m{fault?.message ?? message}
          </text>
        </g>
      )}
      {reaches === 2 && strikes === 1 && (
        <path
          d={`M${ARRIVED_X + 16} ${Y[2] - 21}L${faultX - 9} ${Y[1] + 16}`}
          stroke={color}
          strokeWidth={2.2}
          strokeDasharray="5 4"
        />
      )}
      {fault && strikes !== undefined && (
        <g transform={`translate(${faultX} ${Y[strikes]})`}>
          <circle
            r={17}
            fill={isLoss ? 'var(--color-lost-fill)' : CARD}
            stroke={color}
            strokeWidth={1.6}
            strokeDasharray={isLoss ? '4 3' : undefined}
          />
          <Icon x={-10} y={-10} size={20} color={color} strokeWidth={2.4} />
          <text x={25} dominantBaseline="central" fill={color} fontWeight={700}>
            {t(`kind.${fault.kind}.short`)}
          </text>
        </g>
      )}
      <circle cx={348} cy={Y[open]} r={19} />
      <text x={348} y={Y[open]} {...CENTRED} fontSize={24} fontWeight={700} fill={CARD}>
        ?
      </text>
    </svg>
  );
}
