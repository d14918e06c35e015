import { riskOfTopic } from '../answers';
import type { ConsumerGuarantee, Guarantee, Setting, TopicCheck } from '../types';
import type { Configuration, Service } from './types';

export const PARTS = ['producer', 'topic', 'consumer'] as const;
export type Part = (typeof PARTS)[number];

/** What a part leaves possible, the gravest first. A loss is silent, while a refusal shows at the first start. */
export const RISKS = ['loses', 'refused', 'unknown', 'duplicates', 'none'] as const;
export type Risk = (typeof RISKS)[number];

export type AnyGuarantee = Guarantee | ConsumerGuarantee;

const RISK_OF: Record<AnyGuarantee, Risk> = {
  'no-guarantee': 'loses',
  'at-most-once': 'loses',
  'can-lose': 'loses',
  refused: 'refused',
  unknown: 'unknown',
  'at-least-once': 'duplicates',
  idempotent: 'none',
  transactional: 'none',
};

/** One answer in a service's row, and where it comes from. */
export type Cell = { configuration: Configuration; risk: Risk } & (
  | { part: 'producer' | 'consumer'; index: number; guarantee: AnyGuarantee }
  | { part: 'topic'; settings: Setting[] }
  | { part: 'file' }
);

const byRisk = (a: Cell, b: Cell): number => RISKS.indexOf(a.risk) - RISKS.indexOf(b.risk);

/** Nothing where neither the file nor the user says enough about the topic. */
function topicAnswers(topic: TopicCheck): { risk: Risk; settings: Setting[] }[] {
  const [inSync, replicas] = topic.settings as [Setting, Setting];
  const { replicationFactor } = topic;
  if (inSync.value === null && replicationFactor > 1) return [];
  const minimum = Number(inSync.value ?? 1);
  const deciding = replicationFactor === 1 ? [replicas] : [inSync];
  const settings = minimum > replicationFactor ? [inSync, replicas] : deciding;
  return [{ risk: riskOfTopic(minimum, replicationFactor), settings }];
}

function cellsIn(configuration: Configuration): Cell[] {
  const { check } = configuration;
  if (!check) return [{ part: 'file', configuration, risk: 'unknown' }];
  const clients = (['producer', 'consumer'] as const).flatMap((part) =>
    check[`${part}s`].map(
      ({ guarantee }, index): Cell => ({ part, index, guarantee, configuration, risk: RISK_OF[guarantee] }),
    ),
  );
  const topics = check.producers.slice(0, 1).flatMap(({ topic }) => topicAnswers(topic));
  return [...clients, ...topics.map((answer): Cell => ({ part: 'topic', configuration, ...answer }))];
}

/** Another profile's cell is left out where it says what the active ones do. The gravest comes first. */
export function cellsOf({ configurations }: Service): Cell[] {
  const cells = configurations.flatMap(cellsIn);
  const idOf = (cell: Cell): string =>
    JSON.stringify([
      cell.configuration.files.map(({ path }) => path).toSorted(),
      cell.part,
      'guarantee' in cell ? [cell.index, cell.guarantee] : cell.risk,
    ]);
  const active = new Set(cells.filter(({ configuration }) => !configuration.profile).map(idOf));
  return cells.filter((cell) => !cell.configuration.profile || !active.has(idOf(cell))).toSorted(byRisk);
}

export function riskOfService(service: Service): Risk {
  return cellsOf(service)[0]?.risk ?? 'unknown';
}

/** Services of equal risk stay in the order of their paths. */
export function gravestFirst(services: Service[]): Service[] {
  const ranked = services.map((service) => ({ service, rank: RISKS.indexOf(riskOfService(service)) }));
  return ranked.toSorted((a, b) => a.rank - b.rank).map(({ service }) => service);
}
