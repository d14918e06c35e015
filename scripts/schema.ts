// `npm run schema`: writes scenario.schema.json anew from the rules that acklab itself applies.
import { writeFileSync } from 'node:fs';
import { scenarioJsonSchema } from '@/lib/scenario/json-schema';

writeFileSync('scenario.schema.json', `${JSON.stringify(scenarioJsonSchema(), null, 2)}\n`);
