import type { Tool } from '@/lib/core/clients/types';
import { NotJudgedError } from '@/lib/core/judge/not-judged';

/** Its message says what to install. */
export class MissingTool extends NotJudgedError {
  constructor(
    readonly tool: Tool,
    message: string,
  ) {
    super(message);
  }
}
