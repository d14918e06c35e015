import { isAbsolute, relative, resolve, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { ArtifactLocation, Log, Notification, Result } from 'sarif';
import { type Finding, RULES, type Rule } from '@/lib/features/config/repository/findings';
import type { Skipped } from '@/lib/features/config/repository/types';
import { skippedText } from '@/lib/features/config/repository/wording';
import { translatorFor } from '@/lib/i18n';
import { ACKLAB_VERSION } from '@/lib/version';
import { repositoryOf } from './check-paths';

const t = translatorFor('en');

const TITLES: Record<Rule, string> = {
  'producer-can-lose': 'The producer can lose a message',
  'topic-one-copy': 'An acknowledged message can have only one copy',
  'consumer-can-lose': 'The consumer can commit an offset before its work is done',
  refused: 'The client would not start, or could not send',
  'requirement-not-met': 'The guarantee is weaker than the required one',
  'producer-can-duplicate': 'The producer’s own retry can store a message twice',
  'skips-failed-records': 'The framework skips a record whose handler keeps failing',
  'key-does-nothing': 'A key looks like a delivery setting, but does nothing',
  'file-not-read': 'A file that names Kafka cannot be read',
  'consumer-can-repeat': 'The consumer can do its work twice',
  unknown: 'The file does not decide the guarantee',
};

/** A pull request knows a file by its path from the top of the repository. */
function artifactAt(path: string, top: string): ArtifactLocation {
  const parts = relative(top, path).split(sep);
  if (parts[0] === '..' || isAbsolute(relative(top, path))) return { uri: pathToFileURL(path).href };
  return { uri: parts.map(encodeURIComponent).join('/'), uriBaseId: '%SRCROOT%' };
}

/** SARIF reads `[a](b)` as a link and `{0}` as a placeholder, and a message can quote a file's keys. */
function plain(message: string): { text: string } {
  return { text: message.replaceAll('](', '] (').replace(/\{(\d+)\}/g, '{{$1}}') };
}

/** `given` is a path that the command line names. */
export function sarifOf(findings: Finding[], skipped: Skipped[], given: string): string {
  const top = repositoryOf(resolve(given)) ?? process.cwd();
  const names = Object.keys(RULES) as Rule[];
  // Clients that share a line share its finding.
  const distinct = new Map(findings.map((finding) => [JSON.stringify(finding), finding]));
  const results = Array.from(
    distinct.values(),
    ({ rule, path, line, message }): Result => ({
      ruleId: rule,
      ruleIndex: names.indexOf(rule),
      level: RULES[rule],
      message: plain(message),
      locations: [
        { physicalLocation: { artifactLocation: artifactAt(path, top), region: { startLine: line } } },
      ],
    }),
  );
  const notifications = skipped.map(
    (each): Notification => ({
      level: 'note',
      message: plain(`Skipped: ${skippedText(t, each)}`),
      locations: [{ physicalLocation: { artifactLocation: artifactAt(each.path, top) } }],
    }),
  );
  const rules = names.map((id) => ({
    id,
    shortDescription: { text: TITLES[id] },
    defaultConfiguration: { level: RULES[id] },
  }));
  const log: Log = {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: 'acklab', version: ACKLAB_VERSION, rules } },
        invocations: [{ executionSuccessful: true, toolExecutionNotifications: notifications }],
        results,
      },
    ],
  };
  return `${JSON.stringify(log, null, 2)}\n`;
}
