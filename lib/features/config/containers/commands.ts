import { blanked } from '../text';
import { readPerfTest } from './perf-test';
import { ADMIN_TOOL, marker, sighting } from './sightings';
import type { Entry, Role, Source } from './source';
import { readFlags } from './variables';

/** A command with the lines that continue it. */
const LINE = /^(?:.*\\\r?\n)*.+/gm;
const TOOL =
  /\b(?:kafka-(?:[\w-]+-)?(?:console|verifiable)-(producer|consumer)|kafka-(producer|consumer)-perf-test|tools\.ProducerPerformance|k(?:afka)?cat(?= +-))\b/;
const PROGRAM = /^[ \t]*(\$ |exec |CMD |ENTRYPOINT )?\S*\b(java|docker run)\s/;
const SETTINGS_FILE = /(?<=\s)(--(producer|consumer|command)[.-]config|-F)\b/;

function roleOf(line: string, [, tool, perfTest]: RegExpExecArray): Role | undefined {
  if (tool ?? perfTest) return (tool ?? perfTest) as Role;
  if (/\s-[LQ]\b/.test(line)) return undefined;
  // Without a mode, kcat produces what is piped into it.
  return /\s-P\b/.test(line) || (!/\s-[CG]\b/.test(line) && /\|\s*\S*cat\s/.test(line))
    ? 'producer'
    : 'consumer';
}

function toolSources(line: string, at: number, tool: RegExpExecArray): Source[] {
  if (/producer-?perf/i.test(tool[0]))
    return [readPerfTest(line.slice(tool.index), at + tool.index, tool[0])];
  const role = roleOf(line, tool);
  if (!role) return [];
  const client = tool[0].endsWith('cat') ? 'librdkafka' : 'java';
  const entries = readFlags(line.slice(tool.index), at + tool.index);
  // Kafka's tools have defaults of their own, which have changed with its releases.
  const isRead = entries.some(({ key }) => /acks$/.test(key)) && !SETTINGS_FILE.test(line);
  if (isRead && role === 'producer') return [{ syntax: 'env', client, roles: [role], entries }];
  return [sighting(role, client, marker(at + tool.index, tool[0], { code: 'settingsElsewhere' }))];
}

/** Each run of one of Kafka's tools, of kcat, of Java or of a container. `variables` are the script's. */
export function readCommands(content: string, variables: Entry[] = []): Source[] {
  const sources = Array.from(content.matchAll(LINE)).flatMap(({ 0: line, index }): Source[] => {
    const tool = TOOL.exec(line);
    if (tool) return toolSources(line, index, tool);
    const program = PROGRAM.exec(line)?.[2];
    const inherited = program === 'java' ? variables : [];
    return program ? [{ syntax: 'env', entries: [...inherited, ...readFlags(line, index)] }] : [];
  });
  const isInherited = sources.some(({ entries }) => entries[0] === variables[0]);
  // An address that a script keeps for its tools is no client of its own.
  const isForTools =
    (TOOL.test(content) || ADMIN_TOOL.test(content)) &&
    !variables.some(({ key }) => /acks|idempot|^(spring|quarkus|mp)\./.test(key));
  return variables.length === 0 || isInherited || isForTools
    ? sources
    : [{ syntax: 'env', entries: variables }, ...sources];
}

/** The script without the further lines of its runs of Kafka's tools; every offset stays true. */
export function withoutTools(text: string): string {
  if (!TOOL.test(text)) return text;
  return text.replace(LINE, (line) => (TOOL.test(line) ? line.replace(/\\\r?\n[\s\S]*/, blanked) : line));
}
