import { type Draft, type Field, type Fields, type Struct, struct } from './schema';

interface ApiFacts {
  key: number;
  name: string;
  /** The versions that the table describes. Others can be neither read nor written. */
  versions: [first: number, last: number];
  flexibleSince?: number;
}

export interface Api<Request = unknown, Response = unknown> extends ApiFacts {
  readonly request: Field<Request>;
  readonly response: Field<Response>;
}

export type RequestOf<A extends Api> = A['request']['fallback'];
export type ResponseOf<A extends Api> = A['response']['fallback'];
export type ResponseDraft<A extends Api> = Draft<ResponseOf<A>>;

/** The tables are built when they are first used, since a run needs few of them. */
export function defineApi<Request extends Fields, Response extends Fields>(
  facts: ApiFacts,
  tables: () => { request: Request; response: Response },
): Api<Struct<Request>, Struct<Response>> {
  let request: Field<Struct<Request>> | undefined;
  let response: Field<Struct<Response>> | undefined;
  return {
    ...facts,
    get request(): Field<Struct<Request>> {
      request ??= struct(tables().request);
      return request;
    },
    get response(): Field<Struct<Response>> {
      response ??= struct(tables().response);
      return response;
    },
  };
}
