import * as z from 'zod';
import { CLIENT_IDS, type ClientId } from '@/lib/core/clients/types';
import { faultSchema } from '@/lib/core/faults/schema';
import { INT32_MAX, LIMITS } from '@/lib/limits';
import * as settings from './settings';
import { VERDICT_LISTS, type VerdictPart } from './types';
import { list, messageNumber, oneOf, section, text, wholeNumber } from './values';

function allOptional<Shape extends z.ZodRawShape>(
  shape: Shape,
): { [Key in keyof Shape]: z.ZodOptional<Shape[Key]> } {
  return z.object(shape).partial().shape;
}

const topic = allOptional(settings.topic.shape);
const producer = allOptional(settings.producer.shape);
const application = allOptional(settings.application.shape);
const consumer = allOptional(settings.consumer.shape);
const network = allOptional(settings.network.shape);

const change = {
  message: messageNumber,
  ...allOptional({
    producer: section(producer),
    application: section(application),
    network: section(network),
  }),
};

const expectedList = z.union([oneOf('any'), list(messageNumber, LIMITS.messages)], {
  error: 'must be a list of message numbers, such as [3], or the word any',
});

function expectedPart(part: VerdictPart): Record<string, z.ZodOptional<typeof expectedList>> {
  return Object.fromEntries(VERDICT_LISTS[part].map((name) => [name, expectedList.optional()]));
}

const expected = { log: expectedPart('log'), output: expectedPart('output'), ledger: expectedPart('ledger') };
const expect = allOptional({
  log: section(expected.log),
  output: section(expected.output),
  ledger: section(expected.ledger),
  sent: wholeNumber(1, LIMITS.messages),
  command: z.union([oneOf('any'), wholeNumber(0, 2 ** 32 - 1)], {
    error: 'must be an exit status, or the word any',
  }),
});

const forOneClient = allOptional({
  producer: section(producer),
  consumer: section(consumer),
  faults: list(faultSchema, LIMITS.faults),
  expect: section(expect),
});
const clients = allOptional({
  kafkajs: section(forOneClient),
  java: section(forOneClient),
  librdkafka: section(forOneClient),
} satisfies Record<ClientId, unknown>);

const scenario = allOptional({
  version: wholeNumber(1, INT32_MAX),
  title: text.nullable(),
  seed: wholeNumber(0, Number.MAX_SAFE_INTEGER),
  client: oneOf(...CLIENT_IDS),
  topic: section(topic),
  producer: section(producer),
  application: section(application),
  consumer: section(consumer),
  network: section(network),
  changes: list(section(change), LIMITS.changes),
  faults: list(faultSchema, LIMITS.faults),
  expect: section(expect),
  clients: section(clients),
});

/** A scenario as written: every key is optional, and no default is filled in yet. */
export const writtenScenarioSchema = section(scenario);

export type WrittenScenario = z.output<typeof writtenScenarioSchema>;

/** The keys that each section takes, by the section's own key; for suggestions. */
export const SECTION_KEYS: Record<string, string[]> = Object.fromEntries(
  Object.entries({
    '': scenario,
    topic,
    producer,
    application,
    consumer,
    network,
    changes: change,
    expect,
    ...expected,
    clients,
    ...Object.fromEntries(CLIENT_IDS.map((id) => [id, forOneClient])),
  }).map(([name, shape]) => [name, Object.keys(shape)]),
);
