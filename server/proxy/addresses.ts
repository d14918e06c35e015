import { FindCoordinator } from '@/server/wire/apis/find-coordinator';
import { Metadata } from '@/server/wire/apis/metadata';
import { decodeResponse, encodeResponse, type RequestHeader } from '@/server/wire/messages';

export const LOOPBACK = '127.0.0.1';

export function carriesAddresses({ apiKey }: RequestHeader): boolean {
  return apiKey === Metadata.key || apiKey === FindCoordinator.key;
}

/** Puts the proxy's address in place of each broker's, so that no client can slip past it. */
export async function rewriteAddresses(
  frame: Buffer,
  header: RequestHeader,
  portOf: (broker: number) => Promise<number>,
): Promise<Buffer> {
  const behindProxy = async <Node extends { nodeId: number }>(node: Node): Promise<Node> =>
    node.nodeId < 0 ? node : { ...node, host: LOOPBACK, port: await portOf(node.nodeId) };
  if (header.apiKey === FindCoordinator.key) {
    const coordinator = decodeResponse(FindCoordinator, header.version, frame);
    return encodeResponse(FindCoordinator, header, await behindProxy(coordinator));
  }
  const metadata = decodeResponse(Metadata, header.version, frame);
  const brokers = await Promise.all(metadata.brokers.map(behindProxy));
  return encodeResponse(Metadata, header, { ...metadata, brokers });
}
