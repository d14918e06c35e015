import { readdirSync, readFileSync } from 'node:fs';
import fc from 'fast-check';

const folder = new URL('../../server/wire/generated/', import.meta.url);
const modules = await Promise.all(
  readdirSync(folder)
    .filter((file) => file.endsWith('.ts'))
    .map((file) => import(`../../server/wire/generated/${file.replace('.ts', '')}.ts`)),
);

export const APIS = modules.flatMap((module) => Object.values(module)).filter(({ versions }) => versions);

export const API_VERSIONS = APIS.flatMap((api) => {
  const [first, last] = api.versions;
  return Array.from({ length: last - first + 1 }, (_, index) => ({
    api,
    name: api.name,
    version: first + index,
  }));
});

export const REAL_BATCHES = Object.entries(
  JSON.parse(readFileSync(new URL('../fixtures/wire/batches.json', import.meta.url), 'utf8')).batches,
).map(([name, base64]) => ({ name, batch: Buffer.from(base64, 'base64') }));

/** ACKLAB_FUZZ=100 runs a hundred times as many cases. */
export const seeded = (numRuns) => ({
  seed: 20_261_225,
  numRuns: numRuns * Number(process.env.ACKLAB_FUZZ ?? 1),
});

/** A value for any field: its own codec reads it from a reader that makes everything up. */
export function madeUp(field, api, version) {
  return fc.gen().map((generate) => {
    const between = (min, max) => generate(fc.integer, { min, max });
    // Lengths are read as integers too, so most integers must be small.
    const length = () => between(0, 3);
    const reader = {
      int8: () => between(-128, 127),
      int16: length,
      int32: length,
      int64: () => generate(fc.maxSafeInteger),
      unsignedVarint: () => between(1, 3),
      bytes: (size) => Buffer.from(Array.from({ length: size }, () => between(0, 255))),
      text: (size) => 'aü€'.slice(0, size),
      // A made-up tag is one that no table knows.
      list: (count, readEntry) =>
        Array.from({ length: count }, (_, index) => {
          const entry = readEntry();
          return entry.data ? { ...entry, tag: 10 + index } : entry;
        }),
    };
    return field.codec.read(reader, {
      version,
      flexible: version >= (api.flexibleSince ?? Number.POSITIVE_INFINITY),
    });
  });
}

/** The bytes, cut short or with a few of them changed. */
export function damaged(bytes, from = 0) {
  const position = fc.integer({ min: from, max: bytes.length - 1 });
  const byte = fc.oneof(fc.constantFrom(0, 0x7f, 0x80, 0xff), fc.nat(255));
  const changed = fc.array(fc.tuple(position, byte), { minLength: 1, maxLength: 4 }).map((changes) => {
    const copy = Buffer.from(bytes);
    for (const [at, value] of changes) copy[at] = value;
    return copy;
  });
  return fc.oneof(
    changed,
    changed,
    position.map((end) => Buffer.from(bytes.subarray(0, end))),
  );
}
