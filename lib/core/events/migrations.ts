/** Events as a file holds them. They are checked only after the last migration, so each must bear any input. */
type Migration = (events: unknown[]) => unknown[];

/** The first turns version 1 into 2, and so on. A change to the schema appends one, and none is ever edited. */
const MIGRATIONS: Migration[] = [
  // Version 2 names the clock, and a consumer's place in its group. It also added events of groups and of the user's program.
  (events) =>
    events.map((event) => {
      const { type, environment } = Object(event);
      if (type === 'consumer-started') return { ...Object(event), member: 1 };
      return type === 'started'
        ? { ...Object(event), environment: { ...environment, clock: 'real' } }
        : event;
    }),
];

export const EVENTS_VERSION: number = MIGRATIONS.length + 1;

/** Undefined if there never was such a version. */
export function migrated(events: unknown[], version: unknown, chain = MIGRATIONS): unknown[] | undefined {
  if (!Number.isInteger(version) || Number(version) < 1 || Number(version) > chain.length + 1)
    return undefined;
  return chain.slice(Number(version) - 1).reduce((older, migrate) => migrate(older), events);
}
