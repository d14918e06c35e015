import { ApiVersions } from '@/server/wire/generated/api-versions';
import { FindCoordinator } from '@/server/wire/generated/find-coordinator';
import { Metadata } from '@/server/wire/generated/metadata';
import { Produce } from '@/server/wire/generated/produce';
import { decodeResponse, encodeResponse, type RequestHeader } from '@/server/wire/messages';
import { LOOPBACK } from '@/server/wire/sockets';
import { offeredRanges } from './versions';

const PRODUCE_NAMES_LEADERS_SINCE = 10;
const API_VERSIONS_ERROR_AT = 8;

export function needsRewrite({ apiKey, version }: RequestHeader): boolean {
  if (apiKey === Produce.key) return version >= PRODUCE_NAMES_LEADERS_SINCE;
  return apiKey === Metadata.key || apiKey === FindCoordinator.key || apiKey === ApiVersions.key;
}

/** Takes every broker's address out of an answer, or puts the proxy's in its place, so that no client slips past. */
export async function rewriteAnswer(
  frame: Buffer,
  header: RequestHeader,
  portOf: (broker: number) => Promise<number>,
): Promise<Buffer> {
  const { apiKey, version } = header;
  const behindProxy = async <Node extends { nodeId: number }>(node: Node): Promise<Node> =>
    node.nodeId < 0 ? node : { ...node, host: LOOPBACK, port: await portOf(node.nodeId) };
  if (apiKey === Produce.key) {
    return encodeResponse(Produce, header, { ...decodeResponse(Produce, version, frame), tags: undefined });
  }
  if (apiKey === FindCoordinator.key) {
    return encodeResponse(
      FindCoordinator,
      header,
      await behindProxy(decodeResponse(FindCoordinator, version, frame)),
    );
  }
  if (apiKey === Metadata.key) {
    const metadata = decodeResponse(Metadata, version, frame);
    const brokers = await Promise.all(metadata.brokers.map(behindProxy));
    return encodeResponse(Metadata, header, { ...metadata, brokers });
  }
  // A refusal has the form of version 0 whatever was asked, and lists nothing to hide.
  if (frame.readInt16BE(API_VERSIONS_ERROR_AT) !== 0) return frame;
  const versions = decodeResponse(ApiVersions, version, frame);
  return encodeResponse(ApiVersions, header, { ...versions, apiKeys: offeredRanges(versions.apiKeys) });
}
