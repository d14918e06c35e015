import type { Api } from './api';
import { Reader } from './reader';
import { type Dialect, type Draft, nullableString, readTags, writeTags } from './schema';
import { WireError } from './wire-error';
import { Writer } from './writer';

// Every frame here, taken or returned, begins with its four bytes of size.
const SIZE_BYTES = 4;
const API_VERSIONS_KEY = 18;
/** The client id is never a compact string. */
const CLIENT_ID_DIALECT: Dialect = { version: 0, flexible: false };

export interface RequestHeader {
  apiKey: number;
  version: number;
  correlationId: number;
  clientId: string | null;
}

function dialectOf(api: Api, version: number): Dialect {
  const [first, last] = api.versions;
  if (version < first || version > last) {
    throw new WireError(`${api.name} version ${version} is outside ${first} to ${last}.`);
  }
  return { version, flexible: api.flexibleSince !== undefined && version >= api.flexibleSince };
}

/** A client must be able to read an ApiVersions response before it knows what the broker speaks. */
function responseHeaderHasTags(api: Api, dialect: Dialect): boolean {
  return dialect.flexible && api.key !== API_VERSIONS_KEY;
}

function readRequestHeader(reader: Reader): RequestHeader {
  return {
    apiKey: reader.int16(),
    version: reader.int16(),
    correlationId: reader.int32(),
    clientId: nullableString.codec.read(reader, CLIENT_ID_DIALECT),
  };
}

function finishFrame(writer: Writer): Buffer {
  const frame = writer.finish();
  frame.writeInt32BE(frame.length - SIZE_BYTES);
  return frame;
}

/** Works for any API and version, also those without a table. */
export function decodeRequestHeader(frame: Buffer): RequestHeader {
  return readRequestHeader(new Reader(frame, SIZE_BYTES));
}

export function decodeRequest<Request>(api: Api<Request>, frame: Buffer): Request {
  const reader = new Reader(frame, SIZE_BYTES);
  const dialect = dialectOf(api, readRequestHeader(reader).version);
  if (dialect.flexible) readTags(reader);
  return api.request.codec.read(reader, dialect);
}

export function encodeRequest<Request>(
  api: Api<Request>,
  header: Omit<RequestHeader, 'apiKey'>,
  body: NoInfer<Draft<Request>>,
): Buffer {
  const dialect = dialectOf(api, header.version);
  const writer = new Writer().int32(0).int16(api.key).int16(header.version).int32(header.correlationId);
  nullableString.codec.write(writer, header.clientId, CLIENT_ID_DIALECT);
  if (dialect.flexible) writeTags(writer);
  api.request.codec.write(writer, body as Request, dialect);
  return finishFrame(writer);
}

export function responseCorrelationId(frame: Buffer): number {
  return new Reader(frame, SIZE_BYTES).int32();
}

export function decodeResponse<Response>(
  api: Api<unknown, Response>,
  version: number,
  frame: Buffer,
): Response {
  const dialect = dialectOf(api, version);
  const reader = new Reader(frame, SIZE_BYTES);
  reader.int32();
  if (responseHeaderHasTags(api, dialect)) readTags(reader);
  return api.response.codec.read(reader, dialect);
}

export function encodeResponse<Response>(
  api: Api<unknown, Response>,
  header: Pick<RequestHeader, 'version' | 'correlationId'>,
  body: NoInfer<Draft<Response>>,
): Buffer {
  const dialect = dialectOf(api, header.version);
  const writer = new Writer().int32(0).int32(header.correlationId);
  if (responseHeaderHasTags(api, dialect)) writeTags(writer);
  api.response.codec.write(writer, body as Response, dialect);
  return finishFrame(writer);
}

/** Whether the request is of this API, in a version that its table describes. */
export function isReadable(api: Pick<Api, 'key' | 'versions'>, { apiKey, version }: RequestHeader): boolean {
  return apiKey === api.key && version >= api.versions[0] && version <= api.versions[1];
}
