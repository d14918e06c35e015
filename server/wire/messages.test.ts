import fc from 'fast-check';
import { expect, test } from 'vitest';
import { API_VERSIONS, damaged, madeUp, seeded } from '@/tests/wire/samples';
import { ApiVersions } from './generated/api-versions';
import { EndTxn } from './generated/end-txn';
import { Metadata } from './generated/metadata';
import {
  decodeRequest,
  decodeRequestHeader,
  decodeResponse,
  encodeRequest,
  encodeResponse,
  responseCorrelationId,
} from './messages';
import { Reader } from './reader';
import { WireError } from './wire-error';
import { Writer } from './writer';

const hex = (text) => Buffer.from(text.replaceAll(' ', ''), 'hex');
const headerOf = (version) => ({ version, correlationId: 7, clientId: 'c' });

test.each(API_VERSIONS)('$name $version comes back as it was written', ({ api, version }) => {
  const bodies = [madeUp(api.request, api, version), madeUp(api.response, api, version)];
  fc.assert(
    fc.property(...bodies, (request, response) => {
      const asked = encodeRequest(api, headerOf(version), request);
      expect(decodeRequestHeader(asked)).toEqual({ apiKey: api.key, ...headerOf(version) });
      expect(decodeRequest(api, asked)).toEqual(request);
      const answered = encodeResponse(api, headerOf(version), response);
      expect(responseCorrelationId(answered)).toBe(7);
      expect(decodeResponse(api, version, answered)).toEqual(response);
    }),
    seeded(5),
  );
});

test.each(API_VERSIONS)('a damaged $name $version is read or gives a WireError', ({ api, version }) => {
  const sample = (field) => fc.sample(madeUp(field, api, version), { seed: 1, numRuns: 1 })[0];
  const request = encodeRequest(api, headerOf(version), sample(api.request));
  const response = encodeResponse(api, headerOf(version), sample(api.response));
  expect(() => decodeRequest(api, request.subarray(0, -1))).toThrow(WireError);
  expect(() => decodeResponse(api, version, response.subarray(0, -1))).toThrow(WireError);
  fc.assert(
    fc.property(damaged(request), damaged(response), (asked, answered) => {
      for (const decode of [() => decodeRequest(api, asked), () => decodeResponse(api, version, answered)]) {
        try {
          decode();
        } catch (error) {
          expect(error).toBeInstanceOf(WireError);
        }
      }
    }),
    seeded(20),
  );
});

test('a flexible request has compact strings and tags, but a plain client id', () => {
  const body = { transactionalId: 'tx', producerId: 2 ** 32 + 1, producerEpoch: 3, commit: true };
  expect(encodeRequest(EndTxn, headerOf(3), body)).toEqual(
    hex('0000001b 001a 0003 00000007 0001 63 00   03 7478 0000000100000001 0003 01 00'),
  );
});

test('an ApiVersions response has no tags in its header, and keeps its features when relayed', () => {
  const frame = hex('0000001d 00000007   0000 02 0012 0000 0004 00 00000000 01 01 08 000000000000002a');
  const response = decodeResponse(ApiVersions, 3, frame);
  expect(response.apiKeys).toEqual([{ apiKey: 18, minVersion: 0, maxVersion: 4 }]);
  expect(response.finalizedFeaturesEpoch).toBe(42);
  expect(encodeResponse(ApiVersions, headerOf(3), response)).toEqual(frame);
});

test('tagged fields are written in the order of their tags, unknown ones among them, and defaults not at all', () => {
  const body = { finalizedFeaturesEpoch: 1, supportedFeatures: [], tags: [{ tag: 9, data: hex('ff') }] };
  expect(encodeResponse(ApiVersions, headerOf(3), { ...body, zkMigrationReady: true })).toEqual(
    hex('0000001c 00000007   0000 01 00000000   03 01 08 0000000000000001  03 01 01  09 01 ff'),
  );
});

test('a field that a version lacks has its default', () => {
  const frame = encodeRequest(Metadata, headerOf(1), { allowAutoTopicCreation: false });
  expect(decodeRequest(Metadata, frame)).toMatchObject({ allowAutoTopicCreation: true });
});

test('a version without a table, and a string too long for its version, are refused', () => {
  expect(() => encodeRequest(Metadata, headerOf(14), {})).toThrow('Metadata version 14 is outside 0 to 13.');
  expect(() => encodeRequest(EndTxn, headerOf(1), { transactionalId: 'x'.repeat(32_768) })).toThrow(
    WireError,
  );
});

test('a frame of millions of tiny entries is refused before they are built', () => {
  const frame = Buffer.concat([hex('00000000 0003 0001 00000007 ffff 002dc6c0'), Buffer.alloc(6_000_000)]);
  expect(() => decodeRequest(Metadata, frame)).toThrow('A list claims 3000000 entries');
});

test('integers keep their value over their whole range', () => {
  const int32 = fc.integer();
  fc.assert(
    fc.property(int32, fc.maxSafeInteger(), (small, large) => {
      const reader = new Reader(new Writer().int32(small).varint(small).int64(large).finish());
      expect([reader.int32(), reader.varint(), reader.int64()]).toEqual([small, small, large]);
    }),
    seeded(200),
  );
  const largest = hex('7fffffffffffffff');
  expect(new Writer().int64(new Reader(largest).int64()).finish()).toEqual(largest);
});
