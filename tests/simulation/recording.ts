import { simulate } from '@/server/simulation/simulate';

/** A simulated run, with each event as the text that a file would hold. */
export async function record(scenario, options = {}) {
  const lines: string[] = [];
  const result = await simulate(scenario, {
    ...options,
    onEvent: (event) => lines.push(JSON.stringify(event)),
  });
  return { result, lines };
}
