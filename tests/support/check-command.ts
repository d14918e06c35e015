import { vi } from 'vitest';
import { checkCommand } from '@/server/cli/check';

/** `acklab check` in this process, which is a hundred times faster than starting it. */
export async function check(...args) {
  const output = { stdout: '', stderr: '' };
  const spies = ['stdout', 'stderr'].map((stream) =>
    vi.spyOn(process[stream], 'write').mockImplementation((text) => {
      output[stream] += text;
      return true;
    }),
  );
  const error = await checkCommand()
    .exitOverride()
    .parseAsync(args, { from: 'user' })
    .then(
      () => undefined,
      (thrown) => thrown,
    );
  const status = process.exitCode ?? 0;
  process.exitCode = undefined;
  for (const spy of spies) spy.mockRestore();
  return { ...output, error, status };
}
