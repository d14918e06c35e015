import { ClusterError, type ClusterSession, type SessionRequest } from '../cluster';
import { RemoteSession } from './session';
import type { SessionHost } from './session-host';
import { Turns } from './turns';

/** The runs on one real cluster: who may begin, and what to clean up when acklab ends. */
export class Sessions {
  private readonly turns = new Turns();
  private readonly open = new Set<RemoteSession>();
  private closed = false;

  constructor(private readonly host: SessionHost) {}

  async begin(request: SessionRequest): Promise<ClusterSession> {
    const { signal } = request;
    const endTurn = await this.turns.take(request.brokerFaults, signal);
    if (this.closed) {
      endTurn();
      throw new ClusterError('acklab is shutting down.');
    }
    const session = new RemoteSession(this.host, request, () => {
      this.open.delete(session);
      endTurn();
    });
    this.open.add(session);
    const cancel = (): void => void session.close();
    signal.addEventListener('abort', cancel);
    try {
      signal.throwIfAborted();
      await session.prepare();
      return session;
    } catch (error) {
      await session.close();
      signal.throwIfAborted();
      throw error;
    } finally {
      signal.removeEventListener('abort', cancel);
    }
  }

  /** Ends the runs under way and deletes what they created. */
  async close(): Promise<void> {
    this.closed = true;
    await Promise.all([...this.open].map((session) => session.close()));
  }

  /** Ends the runs under way unjudged. Later ones begin as usual. */
  lose(reason: ClusterError): void {
    for (const session of this.open) session.lose(reason);
  }

  abandon(): void {
    this.closed = true;
    for (const session of this.open) session.abandon();
  }
}
