import { constants } from 'node:os';

/** Under `npm start`, one Ctrl-C arrives twice: from the terminal, and passed on by npm. */
const ECHO_MS = 500;

type Reaction = (exit: () => never) => void;

let reaction: Reaction | undefined;
let interruptedAt: number | undefined;

function interrupt(signal: NodeJS.Signals): void {
  const exit = (): never => process.exit(128 + constants.signals[signal]);
  if (interruptedAt === undefined) {
    interruptedAt = performance.now();
    reaction?.(exit);
  } else if (performance.now() - interruptedAt > ECHO_MS) exit();
}

/** Says what the first Ctrl-C or SIGTERM does, in place of whatever was said before. A second one exits at once. */
export function onInterrupt(react: Reaction): void {
  if (!reaction) process.on('SIGINT', interrupt).on('SIGTERM', interrupt);
  reaction = react;
}
