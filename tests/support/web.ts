import { once } from 'node:events';
import { request } from 'node:http';
import { io } from 'socket.io-client';
import { onTestFinished } from 'vitest';

export const JSON_TYPE = { 'Content-Type': 'application/json' };

/** Ways to talk to the server on this loopback port. Unlike `fetch`, they send any header and path as given. */
export function clientOf(port) {
  const ask = async (path, { body, headers } = {}) => {
    const asking = request({ host: '127.0.0.1', port, path, headers, method: body ? 'POST' : 'GET' });
    const [response] = await once(asking.end(body), 'response');
    const text = Buffer.concat(await response.toArray()).toString();
    return {
      status: response.statusCode,
      headers: response.headers,
      body: text.startsWith('{') ? JSON.parse(text) : text,
    };
  };
  const post = (scenario, headers) =>
    ask('/api/runs', { body: JSON.stringify(scenario), headers: { ...JSON_TYPE, ...headers } });
  const browser = (settings) => {
    const socket = io(`http://127.0.0.1:${port}`, { reconnection: false, forceNew: true, ...settings });
    onTestFinished(() => void socket.close());
    return socket;
  };
  return { ask, post, browser };
}

/** For a command that was launched, once it has printed its address. */
export async function clientOfCommand({ printed }) {
  return clientOf(Number((await printed(/http:\/\/127\.0\.0\.1:(\d+)/))[1]));
}
