import { once } from 'node:events';
import { Child } from './child';

/** Runs a program to its end. `onOutput` gets all that it has written so far. */
export async function runTool(
  program: string,
  args: string[],
  onOutput?: (output: string) => void,
): Promise<{ started: boolean; succeeded: boolean; output: string }> {
  const child = new Child(program, args, { stdio: ['ignore', 'pipe', 'pipe'], windowsHide: true });
  let output = '';
  for (const stream of [child.process.stdout, child.process.stderr]) {
    stream?.setEncoding('utf8').on('data', (text: string) => {
      output += text;
      onOutput?.(output);
    });
  }
  const [{ status, error }] = await Promise.all([child.exited, once(child.process, 'close').catch(() => [])]);
  return { started: !error, succeeded: status === 0, output: error?.message ?? output.trim() };
}
