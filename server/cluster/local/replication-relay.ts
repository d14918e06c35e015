import { connect, createServer, type Socket } from 'node:net';
import { ascending } from '@/lib/collections';
import { LOOPBACK, listen } from '@/server/wire/sockets';

/** A follower names itself so in the header of its first request. */
const FETCHER_CLIENT_ID = /broker-(\d+)-fetcher-\d+/;
const HEADER_BYTES = 128;

interface Link {
  caller: Socket;
  broker: Socket;
  /** Unset on a connection that does not replicate, such as one that carries transaction markers. */
  follower?: number;
  heldBack: Buffer[];
}

/**
 * Stands before one broker's inter-broker listener, and can hold back what it answers to chosen followers.
 * Freezing the followers instead would not be exact: a fetch that is already waiting still gets its data.
 */
export class ReplicationRelay {
  private readonly server = createServer((caller) => this.accept(caller));
  private readonly links = new Set<Link>();
  private readonly holds = new Set<number[]>();

  constructor(private readonly brokerPort: number) {}

  /** Gives the port that the broker advertises to the others. */
  listen(): Promise<number> {
    return listen(this.server);
  }

  get heldFollowers(): number[] {
    return ascending(...this.holds);
  }

  hold(followers: number[]): () => void {
    const hold = [...followers];
    this.holds.add(hold);
    return () => {
      this.holds.delete(hold);
      for (const link of this.links) this.pass(link);
    };
  }

  /** Cuts every connection, and with it whatever was held back. */
  cutAll(): void {
    for (const link of this.links) this.cut(link);
  }

  close(): void {
    this.server.close();
    this.cutAll();
  }

  private accept(caller: Socket): void {
    const link: Link = { caller, broker: connect(this.brokerPort, LOOPBACK), heldBack: [] };
    this.links.add(link);
    for (const socket of [caller, link.broker]) {
      socket.setNoDelay(true);
      socket.on('error', () => this.cut(link)).on('close', () => this.cut(link));
    }
    let header = '';
    const learnCaller = (chunk: Buffer): void => {
      header += chunk.toString('latin1', 0, HEADER_BYTES);
      const follower = FETCHER_CLIENT_ID.exec(header)?.[1];
      if (follower) link.follower = Number(follower);
      if (follower || header.length >= HEADER_BYTES) caller.off('data', learnCaller);
    };
    caller.on('data', learnCaller).pipe(link.broker);
    link.broker.on('data', (chunk: Buffer) => {
      link.heldBack.push(chunk);
      this.pass(link);
    });
  }

  // A follower waits for one answer at a time, which bounds what is kept here.
  private pass(link: Link): void {
    if (link.follower !== undefined && this.heldFollowers.includes(link.follower)) return;
    for (const chunk of link.heldBack.splice(0)) link.caller.write(chunk);
  }

  private cut(link: Link): void {
    this.links.delete(link);
    link.caller.destroy();
    link.broker.destroy();
  }
}
