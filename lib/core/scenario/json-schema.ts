import * as z from 'zod';
import { writtenScenarioSchema } from './schema';

/** For editors. It describes the clean form of each value, and not the rules that span several keys. */
export function scenarioJsonSchema(): object {
  return { title: 'acklab scenario', ...z.toJSONSchema(writtenScenarioSchema, { io: 'input' }) };
}
