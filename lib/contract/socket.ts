import type { ClientId, ClientObstacles } from '@/lib/core/clients/types';
import type { ClockKind, ClusterKind, RunEvent } from '@/lib/core/events/types';
import type { FaultAction } from '@/lib/core/faults/catalogue';
import type { RunResult } from '@/lib/core/judge/types';
import type { Scenario, Settings } from '@/lib/core/scenario/types';
import type { Conditions, CostProgress, CostResult } from '@/lib/features/cost/types';
import type { RoomReason } from '@/lib/features/rooms/room-error';
import type { RoomClientMessages, RoomServerMessages } from './rooms';
import type { TrialUpdate } from './trial';

/** The server pings this often, so that a page can tell a connection that hangs from one that is quiet. */
export const PING_INTERVAL_MS = 1500;

export type ApiErrorCode =
  | 'bad-scenario'
  | 'bad-request'
  | 'forbidden'
  | 'too-large'
  | 'unsupported-media-type'
  | 'busy'
  | 'not-found'
  | 'not-judged'
  | 'cancelled';

export interface ApiError {
  code: ApiErrorCode;
  message: string;
  /** Why a room refused. */
  reason?: RoomReason;
}

export type Reply<Value> = { ok: true; value: Value } | { ok: false; error: ApiError };

export type Ask<Request, Value = null> = (request: Request, reply: (reply: Reply<Value>) => void) => void;

export interface ClusterOffer {
  kind: ClusterKind;
  /** Apache Kafka's version, where acklab knows it. */
  kafka?: string;
  brokerFaults: boolean;
  /** Where acklab knows it without asking the cluster. */
  brokers?: number;
  /** That of its planned runs. A stream always has the real one. */
  clock: ClockKind;
}

export interface Welcome {
  version: string;
  /** The one that `serve` was started with comes first; the embedded cluster is always there. */
  clusters: ClusterOffer[];
  /** False on a server that is opened up, for a browser with neither the presenter's secret nor a seat. */
  mayRun: boolean;
}

export interface StartRequest {
  scenario: Scenario;
  /** A stream ignores application.messages and runs until it is stopped. */
  stream: boolean;
  cluster: ClusterKind;
  /** Whether a person watches, so that a simulated run comes at a pace and not at once. */
  played: boolean;
  /** Which way a simulated network goes. */
  order?: number;
}

/** What to do with a request that a breakpoint holds. `late` delivers it after the client's timeout; `crash` kills its sender first. */
export type HoldChoice = 'pass' | 'lose-request' | 'lose-ack' | 'late' | 'crash';

/** What changes the course of a run. */
export type LiveCommand =
  /** Arms a fault for the next occasion that suits it. The keys that have defaults may be left out. */
  | { type: 'press'; fault: Pick<FaultAction, 'kind'> & Partial<FaultAction> }
  /** Holds the producer's next request, or the consumer's next commit. */
  | { type: 'hold' | 'hold-commit' }
  /** `request` is the number of whichever is held. Only a commit takes `crash`. */
  | { type: 'decide'; request: number; choice: HoldChoice }
  /** The whole new settings, from the next unit on. */
  | { type: 'change'; settings: Settings }
  /** Finishes the unit under way, heals and judges. */
  | { type: 'stop' };

export type RunCommand =
  | LiveCommand
  /** Shows the rest of a simulated run at once. */
  | { type: 'skip' }
  /** Ends the run at once, without a verdict. */
  | { type: 'cancel' };

export type RunStatus =
  | { phase: 'waiting'; place: number }
  /** `foldedWaitMs`: a long wait that a played run is passing quickly. `fetching`: how far its client's download is. */
  | { phase: 'running'; foldedWaitMs?: number; fetching?: string }
  | { phase: 'judged'; result: RunResult }
  | { phase: 'failed'; error: ApiError };

export interface RunUpdate {
  runId: string;
  /** The index of the first of these events in the run's stream. */
  from: number;
  events: RunEvent[];
  /** It turns to judged or failed only with the last events. */
  status: RunStatus;
  /** How long ago a request was last held, for a page that comes late. */
  sinceHeldMs?: number;
}

/** The browser passes the presenter's secret, if it has one, as socket.io's `auth.secret`. */
export interface ClientMessages extends RoomClientMessages {
  start: Ask<StartRequest, { runId: string }>;
  /** Asks for the run's events from index `cursor` on. It replaces this socket's earlier watch of that run. */
  watch: Ask<{ runId: string; cursor: number }>;
  unwatch(request: { runId: string }): void;
  command: Ask<{ runId: string; command: RunCommand }>;
  clients: Ask<object, ClientObstacles>;
  /** The presenter's. It cancels this browser's earlier one. */
  cost: Ask<{ cluster: ClusterKind; conditions: Conditions; client?: ClientId }, CostResult>;
  'cost-cancel'(): void;
  /** Only the server of `acklab trial` has one. */
  'trial:watch': Ask<{ trialId: string }>;
}

export interface ServerMessages extends RoomServerMessages {
  welcome(welcome: Welcome): void;
  /** The next update of this run is sent only once `received` has been called. */
  update(update: RunUpdate, received: () => void): void;
  /** The same for a trial. */
  'trial:update'(update: TrialUpdate, received: () => void): void;
  'cost-progress'(progress: CostProgress): void;
}
