import { ScenarioError } from '@/lib/core/scenario/problem';
import { readScenarioBytes } from '@/lib/core/scenario/read';
import type { Scenario } from '@/lib/core/scenario/types';
import { writeScenario } from '@/lib/core/scenario/write';
import { checksumOf } from './checksum';
import { KeepError } from './keep-error';

const LINK_VERSION = 1;

/** A mail gateway may wrap the link in one of its own, and so escape `#` and `=`. */
const LINK = /(?:#|%23)scenario(?:=|%3D)?(\d*)\.?([\w-]*)\.?([\da-f]{0,8})/i;

/** The Lab's address with the scenario in its fragment, which a browser sends to no server. */
export function labLink(scenario: Scenario): string {
  const bytes = new TextEncoder().encode(writeScenario(scenario));
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
  const payload = base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
  return `/#scenario=${LINK_VERSION}.${payload}.${checksumOf(payload)}`;
}

/** Mail programs break long lines, and quote them with `>`. */
function unwrapped(text: string): string {
  return text.replace(/\n[\s>]*|\s/g, '');
}

export function isLink(text: string): boolean {
  return /^[\s<>("']*(https?:\/\/|\/?#scenario)/i.test(text) && LINK.test(unwrapped(text));
}

/** The scenario in a link of any acklab, whatever its host. Throws a KeepError. */
export function readLink(text: string): Scenario {
  const [, version, payload = '', checksum = ''] = LINK.exec(unwrapped(text)) ?? [];
  if (version === undefined) throw new KeepError('not-a-link');
  if (Number(version) > LINK_VERSION) throw new KeepError('link-newer');
  if (checksum.length < 8) throw new KeepError('link-cut-off');
  if (checksum.toLowerCase() !== checksumOf(payload) || payload.length % 4 === 1)
    throw new KeepError('link-damaged');
  const binary = atob(payload.replaceAll('-', '+').replaceAll('_', '/'));
  try {
    return readScenarioBytes(
      Uint8Array.from(binary, (char) => char.charCodeAt(0)),
      { endless: true },
    );
  } catch (error) {
    if (!(error instanceof ScenarioError)) throw error;
    const [problem] = error.problems;
    throw problem?.code === 'newer-version'
      ? new KeepError('link-newer')
      : new KeepError('bad-scenario', problem?.message, error.problems.slice(0, 1));
  }
}
