import type { IncomingMessage, ServerResponse } from 'node:http';
import type { ApiErrorCode } from '@/lib/contract/socket';
import type { RunResult } from '@/lib/core/judge/types';
import { readScenarioBytes } from '@/lib/core/scenario/read';
import { LIMITS } from '@/lib/limits';
import { ACKLAB_VERSION } from '@/lib/version';
import { apiErrorOf, Refusal } from './api-error';
import { ServerRun } from './server-run';
import { NEEDS_SECRET, type Services } from './services';

const STATUS: Record<ApiErrorCode, number> = {
  'bad-scenario': 400,
  'bad-request': 400,
  forbidden: 403,
  'not-found': 404,
  'too-large': 413,
  'unsupported-media-type': 415,
  busy: 429,
  'not-judged': 503,
  cancelled: 503,
};

const RETRY_AFTER_SECONDS = 5;

function sendJson(response: ServerResponse, status: number, body: unknown): void {
  response.writeHead(status, {
    'Content-Type': 'application/json; charset=utf-8',
    'Cache-Control': 'no-store',
  });
  response.end(`${JSON.stringify(body)}\n`);
}

export function sendError(response: ServerResponse, cause: unknown): void {
  const error = apiErrorOf(cause);
  if (error.code === 'busy') response.setHeader('Retry-After', RETRY_AFTER_SECONDS);
  sendJson(response, STATUS[error.code], { error });
}

/** What comes past the limit is read and thrown away, so that the caller gets to see the refusal. */
function readBody(request: IncomingMessage): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    request.on('data', (chunk: Buffer) => {
      size += chunk.length;
      if (size <= LIMITS.scenarioBytes) chunks.push(chunk);
      else reject(new Refusal('too-large', `A scenario may be at most ${LIMITS.scenarioBytes / 1024} KB.`));
    });
    request.on('end', () => resolve(Buffer.concat(chunks)));
    request.on('error', () => reject(new Refusal('bad-request', 'The request broke off.')));
  });
}

function refuseUnlessJson(body: Buffer): void {
  try {
    JSON.parse(new TextDecoder().decode(body));
  } catch (error) {
    throw new Refusal('bad-request', `The body is not valid JSON: ${(error as Error).message}`);
  }
}

async function postRun(
  request: IncomingMessage,
  response: ServerResponse,
  services: Services,
): Promise<RunResult> {
  const { trust, pool, clusters, clock } = services;
  if (!trust.mayRun(request.headers.authorization?.replace(/^Bearer /i, ''))) {
    throw new Refusal('forbidden', `${NEEDS_SECRET} Send it as "Authorization: Bearer SECRET".`);
  }
  if (!/^application\/json\s*(;|$)/i.test(request.headers['content-type'] ?? '')) {
    throw new Refusal('unsupported-media-type', 'Send the scenario with Content-Type: application/json.');
  }
  const body = await readBody(request);
  refuseUnlessJson(body);
  const run = new ServerRun(readScenarioBytes(body), { pool, cluster: clusters[0], clock, stream: false });
  response.once('close', () => run.cancel());
  return run.result;
}

export async function serveApi(
  request: IncomingMessage,
  response: ServerResponse,
  services: Services,
): Promise<void> {
  const route = `${request.method === 'HEAD' ? 'GET' : request.method} ${request.url?.split('?')[0]}`;
  try {
    if (route === 'GET /api/health') {
      sendJson(response, 200, { status: 'ok', version: ACKLAB_VERSION, cluster: services.clusters[0].kind });
    } else if (route === 'POST /api/runs')
      sendJson(response, 200, await postRun(request, response, services));
    else throw new Refusal('not-found', 'The routes are GET /api/health and POST /api/runs.');
  } catch (error) {
    sendError(response, error);
  }
}
