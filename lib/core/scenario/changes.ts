import type { Change, ProducerSettings, Settings } from './types';

/** A transactional id turns idempotence on unless the same place says otherwise. */
export function overlayProducer(
  base: ProducerSettings,
  written: Partial<ProducerSettings> = {},
): ProducerSettings {
  const implied = written['transactional.id'] ? { 'enable.idempotence': true } : {};
  return { ...base, ...implied, ...written };
}

export function applyChange(base: Settings, change: Change | undefined): Settings {
  return {
    producer: overlayProducer(base.producer, change?.producer),
    application: { ...base.application, ...change?.application },
    network: { ...base.network, ...change?.network },
  };
}

/** The settings for a unit that begins at `message`. Changes do not add up: the latest one alone counts. */
export function settingsAt(scenario: Settings & { changes: Change[] }, message: number): Settings {
  let latest: Change | undefined;
  for (const change of scenario.changes) {
    if (change.message <= message && change.message >= (latest?.message ?? 0)) latest = change;
  }
  return applyChange(scenario, latest);
}

/** The values of `wanted` that `base` does not have. */
export function differences<Section extends object>(base: object, wanted: Section): Partial<Section> {
  const keys = Object.keys(wanted) as (keyof Section)[];
  const differing = keys.filter((key) => wanted[key] !== (base as Section)[key]);
  return Object.fromEntries(differing.map((key) => [key, wanted[key]])) as Partial<Section>;
}

/** The change that turns `base` into `wanted` from `message` on. The number of messages and the protocol stay. */
export function changeTo(base: Settings, wanted: Settings, message: number): Change {
  const sections = {
    producer: differences(base.producer, wanted.producer),
    application: differences(base.application, {
      ...wanted.application,
      messages: base.application.messages,
    }),
    network: differences(base.network, { latencyMs: wanted.network.latencyMs }),
  };
  const changed = Object.entries(sections).filter(([, values]) => Object.keys(values).length > 0);
  return { message, ...Object.fromEntries(changed) };
}
