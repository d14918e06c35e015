import type { Reply, RunCommand, RunUpdate, StartRequest } from '@/lib/contract/socket';
import type { RunEvent } from '@/lib/core/events/types';
import { changeTo, settingsAt } from '@/lib/core/scenario/changes';
import type { Settings } from '@/lib/core/scenario/types';
import { RunView } from '@/lib/core/view/run-view';
import { isUnderWay, type Run, STARTING } from './run';
import { type LabSocket, NO_ANSWER } from './socket';

/** Events are folded at once but shown less often, so that drawing leaves the page time to answer a click. */
const SHOW_PAUSE_MS = { least: 250, most: 1000 };
const PAUSE_PER_DRAWING = 10;
/** An answer that comes sooner than this is not worth a word. */
const NOTICEABLE_MS = 700;
/** They do no harm if they arrive twice, so they are sent again when the socket drops before the answer. */
const REPEATABLE: RunCommand['type'][] = ['stop', 'skip', 'change'];

function areSame(one: Settings, other: Settings): boolean {
  return Object.keys(changeTo(one, other, 1)).length === 1;
}

function isConsuming({ phase, view }: Run): boolean {
  const isEnding = phase === 'stopping' || phase === 'healing';
  return isEnding && view?.scenario.consumer !== undefined && !view.group.isClosing && !view.settled;
}

/** Follows one run over a socket that may drop: it folds each event once, in order, and reports a few times a second. */
export class RunFollower {
  runId: string | undefined;
  private run: Run = STARTING;
  private starting = Promise.resolve();
  private cursor = 0;
  private left = false;
  private wasUnderWay = false;
  private unanswered = 0;
  private shownAt = 0;
  private pauseMs = SHOW_PAUSE_MS.least;
  private timer: ReturnType<typeof setTimeout> | undefined;

  /** `show` gets undefined for a run that was to be rejoined, and that the server has forgotten. */
  constructor(
    private readonly socket: LabSocket,
    public show: (run: Run | undefined) => void,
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

  /** `wasUnderWay`: this tab has seen it so, and its loss must be told. */
  follow(runId: string, wasUnderWay = false): void {
    this.wasUnderWay = wasUnderWay;
    this.runId = runId;
    if (this.left) return;
    this.socket.on('update', this.receive).on('connect', this.watch);
    if (this.socket.connected) this.watch();
    this.update({});
  }

  async command(command: RunCommand): Promise<void> {
    if (command.type === 'change') this.update({ wanted: command.settings });
    this.unanswered++;
    const timer = setTimeout(() => this.update({ awaited: command.type }), NOTICEABLE_MS);
    const reply = await this.deliver(command);
    clearTimeout(timer);
    const isLast = --this.unanswered === 0;
    const stopping = reply.ok && command.type === 'stop' && this.run.phase === 'running';
    this.update({
      refusal: reply.ok ? undefined : reply.error,
      ...(isLast && { awaited: undefined }),
      ...(!reply.ok && command.type === 'change' && { wanted: undefined }),
      ...(stopping && { phase: 'stopping' }),
    });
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

  private async deliver(command: RunCommand): Promise<Reply<null> | typeof NO_ANSWER> {
    await this.starting;
    const { runId } = this;
    if (!runId) return NO_ANSWER;
    const reply = await this.socket.emitWithAck('command', { runId, command }).catch(() => NO_ANSWER);
    const isRepeated = reply === NO_ANSWER && REPEATABLE.includes(command.type) && !this.left;
    // The socket keeps it until it has connected again.
    return isRepeated ? this.deliver(command) : reply;
  }

  private readonly watch = async (): Promise<void> => {
    if (!this.runId) return;
    // If the socket drops meanwhile, the next `connect` asks again.
    const reply = await this.socket
      .emitWithAck('watch', { runId: this.runId, cursor: this.cursor })
      .catch(() => null);
    if (!reply || reply.ok || this.left) return;
    if (reply.error.code !== 'not-found' || this.cursor > 0 || this.run.asked || this.wasUnderWay)
      return this.end({ phase: 'failed', error: reply.error });
    this.leave();
    this.show(undefined);
  };

  private readonly receive = (update: RunUpdate, received: () => void): void => {
    const { runId, from, events, status, sinceHeldMs = 0 } = update;
    if (runId !== this.runId) return;
    if (from > this.cursor) return void this.watch();
    for (const event of events.slice(this.cursor - from)) this.fold(event, sinceHeldMs);
    received();
    if (status.phase === 'judged') this.end({ ...status, phase: undefined });
    else if (status.phase === 'failed') this.end(status);
    else if (status.phase === 'waiting') this.update(status);
    else
      this.update(
        this.run.view
          ? { foldedWaitMs: status.foldedWaitMs }
          : { phase: 'starting', fetching: status.fetching },
        this.pauseMs,
      );
  };

  private fold(event: RunEvent, sinceHeldMs: number): void {
    this.cursor++;
    if (event.type === 'started') {
      const { asked, wanted, awaited } = this.run;
      const inForce = settingsAt(event.scenario, 1);
      this.run = {
        phase: 'running',
        view: new RunView(event),
        stream: event.stream,
        asked,
        inForce,
        wanted,
        awaited,
      };
      return;
    }
    this.run.view?.add(event);
    if (event.type === 'unit-begun' && !event.again) this.noteSettings(event.first);
    if (event.type === 'armed') this.run = { ...this.run, armed: event.kinds };
    if (event.type === 'held' || event.type === 'commit-held')
      this.run = { ...this.run, hold: { ...event, since: performance.now() - sinceHeldMs } };
    if (event.type === 'released' || event.type === 'commit-released')
      this.run = { ...this.run, hold: undefined };
    if (event.type === 'healing') this.run = { ...this.run, phase: 'healing' };
  }

  private noteSettings(message: number): void {
    const { view, inForce, wanted } = this.run;
    if (!view || !inForce || (view.scenario.changes.length === 0 && !wanted)) return;
    const now = settingsAt(view.scenario, message);
    if (!areSame(inForce, now)) this.run = { ...this.run, inForce: now };
    if (wanted && areSame(wanted, now)) this.run = { ...this.run, wanted: undefined };
  }

  private update(changes: Partial<Run>, pauseMs = 0): void {
    if (this.left) return;
    this.run = { ...this.run, ...changes };
    if (isConsuming(this.run) !== Boolean(this.run.isConsuming))
      this.run = { ...this.run, isConsuming: !this.run.isConsuming };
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
    const { view } = this.run;
    if (view)
      Object.assign(view, changes.error ? { isCutOff: true } : { judgedAt: new Date().toISOString() });
    this.update({
      ...changes,
      armed: undefined,
      hold: undefined,
      foldedWaitMs: undefined,
      refusal: undefined,
      awaited: undefined,
      wanted: undefined,
    });
    this.leave();
  }

  private leave(): void {
    this.left = true;
    clearTimeout(this.timer);
    this.socket.off('update', this.receive).off('connect', this.watch);
  }
}
