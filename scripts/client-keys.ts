// `npx tsx scripts/client-keys.ts && npm run format`: writes the clients' key lists anew from the real clients.
import { writeFileSync } from 'node:fs';
import { realKeys } from '@/tests/referees/real-keys';

writeFileSync('lib/features/config/clients/keys.json', `${JSON.stringify(realKeys(), null, 2)}\n`);
