import { type Draft, type Field, type Fields, type Struct, struct } from './schema';

interface ApiFacts {
  key: number;
  name: string;
  /** The versions that the table describes. Others can be neither read nor written. */
  versions: [first: number, last: number];
  flexibleSince?: number;
}

export interface Api<Request = unknown, Response = unknown> extends ApiFacts {
  request: Field<Request>;
  response: Field<Response>;
}

export type RequestOf<A extends Api> = A['request']['fallback'];
export type ResponseOf<A extends Api> = A['response']['fallback'];
export type ResponseDraft<A extends Api> = Draft<ResponseOf<A>>;

export function defineApi<Request extends Fields, Response extends Fields>(
  table: ApiFacts & { request: Request; response: Response },
): Api<Struct<Request>, Struct<Response>> {
  return { ...table, request: struct(table.request), response: struct(table.response) };
}
