import type { RunCommand, RunUpdate, StartRequest } from '@/lib/contract/socket';
import type { RunEvent } from '@/lib/core/events/types';
import { RunView } from '@/lib/core/view/run-view';
import { isUnderWay, type Run, STARTING } from './run';
import { type LabSocket, NO_ANSWER } from './socket';

/** Events are folded at once but shown less often, so that drawing leaves the page time to answer a click. */
const SHOW_PAUSE_MS = { least: 250, most: 1000 };
const PAUSE_PER_DRAWING = 10;

/** Follows one run over a socket that may drop: it folds each event once, in order, and reports a few times a second. */
export class RunFollower {
  runId: string | undefined;
  private run: Run = STARTING;
  private starting = Promise.resolve();
  private cursor = 0;
  private left = false;
  private shownAt = 0;
  private pauseMs = SHOW_PAUSE_MS.least;
  private timer: ReturnType<typeof setTimeout> | undefined;

  /** `show` gets undefined for a run that was to be rejoined, and that the server has forgotten. */
  constructor(
    private readonly socket: LabSocket,
    private readonly show: (run: Run | undefined) => void,
  ) {}

  start(request: StartRequest): Promise<void> {
    this.update({ stream: request.stream, asked: request.scenario });
    this.starting = this.socket
      .emitWithAck('start', request)
      .catch(() => NO_ANSWER)
      .then((reply) =>
        reply.ok ? this.follow(reply.value.runId) : this.end({ phase: 'failed', error: reply.error }),
      );
    return this.starting;
  }

  follow(runId: string): void {
    this.runId = runId;
    if (this.left) return;
    this.socket.on('update', this.receive).on('connect', this.watch);
    if (this.socket.connected) this.watch();
    this.update({});
  }

  async command(command: RunCommand): Promise<void> {
    await this.starting;
    if (!this.runId) return;
    const reply = await this.socket
      .emitWithAck('command', { runId: this.runId, command })
      .catch(() => NO_ANSWER);
    if (!isUnderWay(this.run)) return;
    const stopping = reply.ok && command.type === 'stop' && this.run.phase === 'running';
    this.update({ refusal: reply.ok ? undefined : reply.error, ...(stopping && { phase: 'stopping' }) });
  }

  /** Cancels the run if it is under way. Until now the server keeps even a finished run, for a reload. */
  abandon(): void {
    this.leave();
    void this.starting.then(() => {
      const { runId } = this;
      if (!runId) return;
      if (isUnderWay(this.run)) this.socket.emit('command', { runId, command: { type: 'cancel' } }, () => {});
      this.socket.emit('unwatch', { runId });
    });
  }

  private readonly watch = async (): Promise<void> => {
    if (!this.runId) return;
    // If the socket drops meanwhile, the next `connect` asks again.
    const reply = await this.socket
      .emitWithAck('watch', { runId: this.runId, cursor: this.cursor })
      .catch(() => null);
    if (!reply || reply.ok || this.left) return;
    if (reply.error.code !== 'not-found' || this.cursor > 0 || this.run.asked)
      return this.end({ phase: 'failed', error: reply.error });
    this.leave();
    this.show(undefined);
  };

  private readonly receive = ({ runId, from, events, status }: RunUpdate, received: () => void): void => {
    if (runId !== this.runId) return;
    if (from > this.cursor) return void this.watch();
    for (const event of events.slice(this.cursor - from)) this.fold(event);
    received();
    if (status.phase === 'judged') this.end({ ...status, phase: undefined });
    else if (status.phase === 'failed') this.end(status);
    else if (status.phase === 'waiting') this.update(status);
    else
      this.update(
        this.run.view ? { foldedWaitMs: status.foldedWaitMs } : { phase: 'starting' },
        this.pauseMs,
      );
  };

  private fold(event: RunEvent): void {
    this.cursor++;
    if (event.type === 'started') {
      this.run = { phase: 'running', view: new RunView(event), stream: event.stream, asked: this.run.asked };
      return;
    }
    this.run.view?.add(event);
    if (event.type === 'armed') this.run = { ...this.run, armed: event.kinds };
    if (event.type === 'held') this.run = { ...this.run, hold: { ...event, seenAt: performance.now() } };
    if (event.type === 'released') this.run = { ...this.run, hold: undefined };
    if (event.type === 'healing') this.run = { ...this.run, phase: 'healing' };
  }

  private update(changes: Partial<Run>, pauseMs = 0): void {
    if (this.left) return;
    this.run = { ...this.run, ...changes };
    clearTimeout(this.timer);
    const showNow = (): void => {
      this.shownAt = performance.now();
      this.show(this.run);
      // React has drawn by the time that the next task begins.
      setTimeout(() => {
        const wanted = PAUSE_PER_DRAWING * (performance.now() - this.shownAt);
        this.pauseMs = Math.min(SHOW_PAUSE_MS.most, Math.max(SHOW_PAUSE_MS.least, wanted));
      });
    };
    const wait = this.shownAt + pauseMs - performance.now();
    if (wait > 0) this.timer = setTimeout(showNow, wait);
    else showNow();
  }

  private end(changes: Partial<Run>): void {
    this.update({
      ...changes,
      armed: undefined,
      hold: undefined,
      foldedWaitMs: undefined,
      refusal: undefined,
    });
    this.leave();
  }

  private leave(): void {
    this.left = true;
    clearTimeout(this.timer);
    this.socket.off('update', this.receive).off('connect', this.watch);
  }
}
