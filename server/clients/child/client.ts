import type { ChildProfile } from '@/lib/core/clients/types';
import { type Client, type ClientOptions, Crashed } from '@/server/clients/driver';
import { LOOPBACK } from '@/server/wire/sockets';
import { childConsumer } from './consumer';
import type { DriverProcess } from './driver-process';
import { childProducer } from './producer';
import type { Caller } from './protocol';

/** One process of an application, in a child of its own. `release` gets that child back once it is closed. */
export function childClient(
  profile: ChildProfile,
  child: DriverProcess,
  { clientId, ports, requestTimeoutMs }: ClientOptions,
  release: () => void,
): Client {
  const connection = {
    'client.id': clientId,
    'bootstrap.servers': ports.map((port) => `${LOOPBACK}:${port}`).join(),
  };
  let closing: Promise<void> | undefined;
  let released = false;
  const call: Caller = (message) => (closing ? Promise.reject(new Crashed()) : child.call(message));
  const close = (): Promise<void> => {
    closing ??= child.call({ call: 'close' }).then(
      () => {
        released = true;
        release();
      },
      () => child.kill(),
    );
    return closing;
  };
  const whileFrozen = (meanwhile: () => Promise<void>): Promise<void> => child.whileFrozen(meanwhile);
  return {
    get isDead(): boolean {
      return closing !== undefined || !child.isAlive;
    },
    producer: (settings, seed = 0) => {
      const own = profile.producerProperties({ 'request.timeout.ms': requestTimeoutMs, ...settings });
      return childProducer(call, { ...connection, ...own }, seed);
    },
    consumer: ({ topic, ...settings }) => {
      const config = { ...connection, ...profile.consumerProperties(settings) };
      return childConsumer(call, { config, topic }, { close, whileFrozen });
    },
    whileFrozen,
    kill: () => (released ? undefined : child.kill()),
    close,
  };
}
