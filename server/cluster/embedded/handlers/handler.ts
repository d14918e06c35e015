import type { Api } from '@/server/wire/api';
import { decodeRequest, encodeResponse, type RequestHeader } from '@/server/wire/messages';
import type { Draft } from '@/server/wire/schema';
import type { ClusterState } from '../cluster-state';

/** The broker that a request has reached. */
export interface Broker {
  id: number;
  cluster: ClusterState;
  addressOf(broker: number): { host: string; port: number };
}

/** Only a Produce with acks=0 ends without a response. */
export type NoResponse = 'silence' | 'hang-up';

export interface Handler {
  api: Api;
  lastVersion: number;
  serve(frame: Buffer, header: RequestHeader, broker: Broker): Promise<Buffer | NoResponse>;
}

type Answer<Response> = Draft<Response> | NoResponse;

/** Serves the API from its first version up to `lastVersion`. ApiVersions tells clients just that. */
export function handler<Request, Response>(
  api: Api<Request, Response>,
  lastVersion: number,
  answer: (
    request: Request,
    broker: Broker,
    header: RequestHeader,
  ) => NoInfer<Answer<Response> | Promise<Answer<Response>>>,
): Handler {
  return {
    api,
    lastVersion,
    async serve(frame, header, broker): Promise<Buffer | NoResponse> {
      const body = await answer(decodeRequest(api, frame), broker, header);
      if (body === 'silence' || body === 'hang-up') return body as NoResponse;
      return encodeResponse(api, header, body as Draft<Response>);
    },
  };
}
