import type { Socket } from 'node:net';
import type { Emit, EventOf } from '@/lib/core/events/types';
import type { Clock } from '@/server/runtime/clock';
import { ApiVersions } from '@/server/wire/generated/api-versions';
import { Fetch } from '@/server/wire/generated/fetch';
import { JoinGroup } from '@/server/wire/generated/join-group';
import { Produce } from '@/server/wire/generated/produce';
import { ShareFetch } from '@/server/wire/generated/share-fetch';
import { SyncGroup } from '@/server/wire/generated/sync-group';
import {
  decodeRequest,
  decodeRequestHeader,
  encodeRequest,
  type RequestHeader,
} from '@/server/wire/messages';
import { readFrames, write } from '@/server/wire/sockets';
import { WireError } from '@/server/wire/wire-error';
import type { Commit } from './commit';
import type { AnswerDecision, OnCommit, OnRequest, Screening } from './decisions';
import { Exchange } from './exchange';
import type { AnswerReader, Inspector } from './inspector';
import { Lane } from './lane';
import type { Arrival } from './readers/reader';
import { rewriteAnswer } from './rewrites';
import type { TopicNames } from './topic-names';

/** The broker sits on these on purpose, and they write nothing, so nobody waits for them once the client is gone. */
const LONG_POLLS = [Fetch.key, ShareFetch.key, JoinGroup.key, SyncGroup.key];

/** How long a client that was hung up on gets to close its own side. */
const LINGER_MS = 1000;

export interface LinkOptions {
  participant: string;
  door: number;
  clock: Clock;
  inspector: Inspector;
  topicNames: TopicNames;
  connect(broker: number): Promise<Socket>;
  portOf(broker: number): Promise<number>;
  screen?(arrival: Arrival): Promise<Screening> | Screening;
  onRequest: OnRequest;
  onCommit: OnCommit;
  /** Hides transaction protocol 2, so that a client which knows both uses the classic one. */
  transactionVersion?: 1;
  /** Hears why a connection ends on bytes that cannot be read. */
  onMalformed?(error: WireError): void;
  latencyMs(): number;
  emit: Emit;
}

/** A request whose answer the client is owed. */
interface Owed {
  header: RequestHeader;
  exchange?: Exchange | Commit;
  readAnswer?: AnswerReader;
  /** Set if the proxy answers by itself. */
  ownAnswer?: Buffer;
  /** Set if the proxy asked, and the client must not get the answer. */
  onHandled?(): void;
  onAnswer?(): Promise<AnswerDecision> | AnswerDecision;
}

/** One client connection, relayed to one broker. It keeps answers in order and cuts only between frames. */
export class Link {
  /** Resolves once the client is gone and the broker has handled all that was forwarded. */
  readonly drained: Promise<void>;
  private markDrained: () => void = () => undefined;
  private upstream: Socket | undefined;
  private readonly explain = (error: unknown): void => {
    if (error instanceof WireError) this.options.onMalformed?.(error);
  };
  private readonly onError = (error: unknown): void => {
    this.explain(error);
    this.cut('proxy');
  };
  private readonly intake: Lane;
  private readonly requests: Lane;
  private readonly answers: Lane;
  private readonly deliveries: Lane;
  private owed: Owed[] = [];
  private readonly unfinished = new Set<Owed>();
  private carriedMessages = false;
  private lastWasUnanswered = false;
  private severed = false;
  private clientGone = false;
  private noMoreRequests = false;
  private brokerGone = false;

  constructor(
    private readonly client: Socket,
    private readonly id: number,
    readonly broker: number,
    private readonly options: LinkOptions,
  ) {
    const laneFrom = (source: () => Socket | undefined): Lane =>
      new Lane(options.clock, source, this.onError);
    this.intake = laneFrom(() => client);
    this.requests = laneFrom(() => client);
    this.answers = laneFrom(() => this.upstream);
    this.deliveries = laneFrom(() => this.upstream);
    this.drained = new Promise((resolve) => {
      this.markDrained = resolve;
    });
    this.requests.push(() => this.connect());
    readFrames(client, (frame) => this.intake.push(() => this.arrive(frame), 0, frame.length));
    client.on('error', this.explain).once('close', () => {
      this.closeClient('client');
      this.intake.push(() => this.requests.push(() => this.endRequests()));
    });
  }

  pendingExchange(clientId: string, correlationId: number): Exchange | undefined {
    const exchange = [...this.unfinished].find(
      ({ header }) => header.clientId === clientId && header.correlationId === correlationId,
    )?.exchange;
    return exchange instanceof Exchange ? exchange : undefined;
  }

  get door(): number {
    return this.options.door;
  }

  get hasClient(): boolean {
    return !this.clientGone;
  }

  /** Nothing more passes either way. Answers that are already on their way to the client still arrive. */
  cut(by: 'proxy' | 'broker'): void {
    if (this.severed) return;
    this.severed = true;
    this.deliveries.push(() => this.closeClient(by), this.options.latencyMs());
  }

  destroy(): void {
    for (const lane of [this.intake, this.requests, this.answers, this.deliveries]) lane.close();
    this.brokerGone = this.clientGone = true;
    this.client.destroy();
    this.upstream?.destroy();
    this.markDrained();
  }

  private async connect(): Promise<void> {
    const upstream = await this.options.connect(this.broker).catch(() => undefined);
    if (!upstream) return this.loseBroker();
    if (this.brokerGone) return void upstream.destroy();
    this.upstream = upstream;
    readFrames(upstream, (frame) => this.takeAnswer(frame));
    upstream.once('close', () => this.loseBroker());
  }

  private arrive(frame: Buffer): Promise<void> | void {
    const { id: connection, broker, options } = this;
    const header = decodeRequestHeader(frame);
    const { participant, door } = options;
    const origin = { participant, door, clientId: header.clientId, connection, broker };
    const arrival = { frame, header, origin, topicNames: options.topicNames };
    const screening = this.options.screen?.(arrival) ?? 'pass';
    if (screening instanceof Promise) return screening.then((screened) => this.admit(arrival, screened));
    this.admit(arrival, screening);
  }

  private admit(arrival: Arrival, screening: Screening): void {
    const { frame, header } = arrival;
    if (screening !== 'pass') {
      this.requests.push(() =>
        screening === 'hang-up' ? this.cut('proxy') : this.answerItself({ header }, screening),
      );
      return;
    }
    const { inspector } = this.options;
    const exchange = inspector.request(arrival);
    const owed: Owed = { header, exchange, readAnswer: inspector.answerReaderFor(arrival) };
    if (exchange) this.unfinished.add(owed);
    if (exchange instanceof Exchange) {
      this.carriedMessages = true;
      exchange.earlierWritesHandled = () => this.writesHandled();
    }
    this.requests.push(() => this.decide(frame, owed), this.options.latencyMs(), frame.length);
  }

  private decide(frame: Buffer, owed: Owed): Promise<void> | void {
    if (this.severed || this.brokerGone) return this.drop(owed);
    const { exchange } = owed;
    const { onRequest, onCommit } = this.options;
    const commit = exchange instanceof Exchange ? exchange.commit : exchange;
    let decision = commit ? onCommit(commit) : 'forward';
    if (decision === 'forward' && exchange instanceof Exchange) decision = onRequest(exchange);
    if (decision === 'forward') return this.forward(frame, owed);
    return decision.then((decided) => {
      if (decided === 'cut') {
        this.drop(owed);
        return this.cut('proxy');
      }
      if (decided === 'forward') return this.forward(frame, owed);
      if ('error' in decided) return this.answerItself(owed, owed.exchange?.errorAnswer(decided.error));
      owed.onAnswer = decided.onAnswer;
      return this.forward(frame, owed);
    });
  }

  private answerItself(owed: Owed, answer: Buffer | undefined): void {
    owed.ownAnswer = answer;
    this.owed.push(owed);
    this.passOwnAnswers();
  }

  private forward(frame: Buffer, owed: Owed): Promise<void> | void {
    if (!this.upstream || this.brokerGone) return this.drop(owed);
    const isProduce = owed.header.apiKey === Produce.key;
    const exchange = owed.exchange instanceof Exchange ? owed.exchange : undefined;
    this.lastWasUnanswered = isProduce && (exchange?.facts.acks ?? decodeRequest(Produce, frame).acks) === 0;
    if (this.lastWasUnanswered) this.unfinished.delete(owed);
    else this.owed.push(owed);
    exchange?.forwarded();
    return write(this.upstream, frame);
  }

  private takeAnswer(frame: Buffer): void {
    const owed = this.owed.shift();
    if (owed?.onHandled) owed.onHandled();
    else if (owed) {
      owed.exchange?.answered(frame);
      this.answers.push(() => this.decideOnAnswer(frame, owed), 0, frame.length);
    }
    this.passOwnAnswers();
    this.finishIfIdle();
  }

  /** An answer of the proxy's own takes its turn behind those that the broker still owes. */
  private passOwnAnswers(): void {
    const next = this.owed[0];
    const answer = next?.ownAnswer;
    if (!next || !answer) return;
    this.owed.shift();
    this.answers.push(() => this.deliver(answer, next));
    this.passOwnAnswers();
  }

  private async decideOnAnswer(frame: Buffer, owed: Owed): Promise<void> {
    const { header, exchange, onAnswer } = owed;
    const reading = owed.readAnswer?.(frame, !this.severed && !this.clientGone);
    if (reading) await reading;
    const decision = onAnswer ? await onAnswer() : 'deliver';
    if (decision === 'cut') this.cut('proxy');
    if (exchange && typeof decision === 'object') this.deliver(exchange.errorAnswer(decision.error), owed);
    else {
      const rewritten = rewriteAnswer(frame, header, this.options);
      this.deliver(rewritten ? await rewritten : frame, owed);
    }
  }

  private deliver(frame: Buffer, owed: Owed): void {
    if (this.severed) {
      this.drop(owed);
      return;
    }
    this.deliveries.push(() => this.handOver(frame, owed), this.options.latencyMs(), frame.length);
  }

  private handOver(frame: Buffer, owed: Owed): Promise<void> | void {
    if (this.clientGone) return this.drop(owed);
    if (this.unfinished.delete(owed)) owed.exchange?.delivered();
    return write(this.client, frame);
  }

  private drop(owed: Owed): void {
    owed.onHandled?.();
    if (this.unfinished.delete(owed)) owed.exchange?.dropped();
  }

  private closeClient(by: EventOf<'connection-closed'>['by']): void {
    if (this.clientGone) return;
    this.clientGone = true;
    if (this.carriedMessages) this.options.emit({ type: 'connection-closed', connection: this.id, by });
    // Reading goes on until the client's own end, so that what it still writes is seen to be dropped.
    this.client.end().setTimeout(LINGER_MS, () => this.client.destroy());
  }

  private loseBroker(): void {
    this.brokerGone = true;
    for (const owed of this.owed.splice(0)) this.drop(owed);
    this.answers.push(() => this.cut('broker'));
    this.finishIfIdle();
  }

  /** A broker handles a connection's requests in order, so any answer proves that an acks=0 write before it is done. */
  private writesHandled(): Promise<void> {
    if (!this.lastWasUnanswered || this.brokerGone) return Promise.resolve();
    const header = { apiKey: ApiVersions.key, version: 0, correlationId: -1, clientId: null };
    this.upstream?.write(encodeRequest(ApiVersions, header, {}));
    return new Promise((onHandled) => this.owed.push({ header, onHandled }));
  }

  private endRequests(): void {
    void this.writesHandled();
    this.noMoreRequests = true;
    this.finishIfIdle();
  }

  private finishIfIdle(): void {
    if (!this.noMoreRequests || this.owed.some(({ header }) => !LONG_POLLS.includes(header.apiKey))) return;
    this.answers.push(() => {
      for (const owed of this.unfinished) this.drop(owed);
      this.destroy();
    });
  }
}
