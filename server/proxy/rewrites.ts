import type { Api, ResponseOf } from '@/server/wire/api';
import { ApiVersions } from '@/server/wire/generated/api-versions';
import { DescribeCluster } from '@/server/wire/generated/describe-cluster';
import { DescribeConfigs } from '@/server/wire/generated/describe-configs';
import { DescribeQuorum } from '@/server/wire/generated/describe-quorum';
import { Fetch } from '@/server/wire/generated/fetch';
import { FindCoordinator } from '@/server/wire/generated/find-coordinator';
import { Metadata } from '@/server/wire/generated/metadata';
import { Produce } from '@/server/wire/generated/produce';
import { ShareAcknowledge } from '@/server/wire/generated/share-acknowledge';
import { ShareFetch } from '@/server/wire/generated/share-fetch';
import { decodeResponse, encodeResponse, type RequestHeader } from '@/server/wire/messages';
import type { Draft } from '@/server/wire/schema';
import { LOOPBACK } from '@/server/wire/sockets';
import type { TopicNames } from './topic-names';
import { offeredRanges, withClassicTransactions } from './versions';

const API_VERSIONS_ERROR_AT = 8;
const ADDRESS_CONFIG = /^((advertised\.)?listeners|controller\.quorum\.(voters|bootstrap\.servers))$/;

interface Relay {
  portOf(broker: number): Promise<number>;
  topicNames: TopicNames;
  transactionVersion?: 1;
}

interface Rewrite {
  key: number;
  since: number;
  apply(frame: Buffer, header: RequestHeader, relay: Relay): Promise<Buffer>;
}

/** `change` gives the fields to replace, or nothing if the answer may pass as it is. */
function rewrite<Response>(
  api: Api<unknown, Response>,
  since: number,
  change: (answer: Response, relay: Relay) => Promise<NoInfer<Partial<Response>> | undefined>,
): Rewrite {
  return {
    key: api.key,
    since,
    async apply(frame, header, relay): Promise<Buffer> {
      const answer = decodeResponse(api, header.version, frame);
      const changes = await change(answer, relay);
      return changes ? encodeResponse(api, header, { ...answer, ...changes } as Draft<Response>) : frame;
    },
  };
}

async function behindProxy<Node extends { nodeId: number }>(node: Node, relay: Relay): Promise<Node> {
  return node.nodeId < 0 ? node : { ...node, host: LOOPBACK, port: await relay.portOf(node.nodeId) };
}

function allBehindProxy<Node extends { nodeId: number }>(nodes: Node[], relay: Relay): Promise<Node[]> {
  return Promise.all(nodes.map((node) => behindProxy(node, relay)));
}

type Endpoints = Pick<ResponseOf<typeof Produce>, 'nodeEndpoints'>;

/** A refusal names the new leader with its address, so that the client need not ask (KIP-951). */
async function newLeaders({ nodeEndpoints }: Endpoints, relay: Relay): Promise<Endpoints | undefined> {
  return nodeEndpoints.length > 0 ? { nodeEndpoints: await allBehindProxy(nodeEndpoints, relay) } : undefined;
}

const REWRITES = new Map(
  [
    rewrite(Produce, 10, newLeaders),
    rewrite(Fetch, 16, newLeaders),
    rewrite(ShareFetch, 0, newLeaders),
    rewrite(ShareAcknowledge, 0, newLeaders),
    rewrite(Metadata, 0, async ({ brokers, topics }, relay) => {
      relay.topicNames.learn(topics);
      return { brokers: await allBehindProxy(brokers, relay) };
    }),
    rewrite(DescribeCluster, 0, async ({ brokers }, relay) => ({
      brokers: await allBehindProxy(brokers, relay),
    })),
    rewrite(FindCoordinator, 0, async (answer, relay) => ({
      ...(await behindProxy(answer, relay)),
      coordinators: await allBehindProxy(answer.coordinators, relay),
    })),
    // These are the controllers, for which the proxy has no port.
    rewrite(DescribeQuorum, 2, async ({ nodes }) => ({
      nodes: nodes.map((node) => ({ ...node, listeners: [] })),
    })),
    rewrite(DescribeConfigs, 0, async ({ resources }) => ({
      resources: resources.map((resource) => ({
        ...resource,
        configs: resource.configs.map((config) =>
          ADDRESS_CONFIG.test(config.name)
            ? { ...config, value: null, isSensitive: true, synonyms: [] }
            : config,
        ),
      })),
    })),
    rewrite(ApiVersions, 0, async (offer, { transactionVersion }) =>
      transactionVersion === 1 ? withClassicTransactions(offer) : { apiKeys: offeredRanges(offer.apiKeys) },
    ),
  ].map((one) => [one.key, one]),
);

/**
 * Takes every broker's address out of an answer, or puts the proxy's in its place, so that no client slips past.
 * Gives nothing for a kind of answer that holds none.
 */
export function rewriteAnswer(
  frame: Buffer,
  header: RequestHeader,
  relay: Relay,
): Promise<Buffer> | undefined {
  // A refusal has the form of version 0 whatever was asked, and lists nothing to hide.
  if (header.apiKey === ApiVersions.key && frame.readInt16BE(API_VERSIONS_ERROR_AT) !== 0) return undefined;
  const found = REWRITES.get(header.apiKey);
  return found && header.version >= found.since ? found.apply(frame, header, relay) : undefined;
}
