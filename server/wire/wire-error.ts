/** Bytes that are not Kafka's protocol, or are over a limit. Whoever catches it closes that one connection. */
export class WireError extends Error {
  override readonly name = 'WireError';
}

export function unlessMalformed<Value>(decode: () => Value): Value | null {
  try {
    return decode();
  } catch (error) {
    if (error instanceof WireError) return null;
    throw error;
  }
}
