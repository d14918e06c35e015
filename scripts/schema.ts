// Part of the build: writes scenario.schema.json from the rules that acklab itself applies.
import { writeFileSync } from 'node:fs';
import { scenarioJsonSchema } from '@/lib/core/scenario/json-schema';

writeFileSync('scenario.schema.json', `${JSON.stringify(scenarioJsonSchema(), null, 2)}\n`);
