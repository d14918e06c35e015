import { groupedBy } from '@/lib/collections';
import { CODE_EXTENSION } from '../containers/code';
import { applicationFile, mainName } from '../spring/file-names';
import { folderOf, nameOf } from './paths';
import type { FileSet, FoundFile, SkipReason } from './types';

export interface Member {
  files: FileSet;
  /** Why it is no part of what runs. */
  aside?: SkipReason;
}

const BUILD_FILE =
  /^(pom\.xml|build\.(gradle(\.kts)?|sbt)|package\.json|go\.mod|pyproject\.toml|setup\.py|requirements\.txt|Pipfile|Cargo\.toml|.+\.[cf]sproj|Gemfile|mix\.exs|composer\.json|Dockerfile|Chart\.yaml)$/;
/** One Go module often builds several programs. */
const GO_COMMAND = /(^|\/)cmd\/[^/]+\/main\.go$/;
const TEST =
  /^(tests?|e2e|\.github)\/|(^|\/)(src\/(\w+T|t)est\w*|__tests__|testdata)\/|_test\.(go|py)$|(^|\/)test_\w+\.py$|\.(test|spec|e2e-spec)\.[cm]?[jt]sx?$/;
const SETTINGS =
  /\.(properties|ya?ml|json[c5]?|conf|config|cfg|ini|toml|hocon|xml|k?sql|tf|tfvars|hcl|nomad|sh|bash|bat|cmd|ps1|txt|log|mdx?|adoc|rst)(\.(example|sample|template|tpl|j2|dist))?$|(^|\.)env(\.|$)|^dockerfile/;
const PROSE = /\.(mdx?|adoc|rst)$/i;
const ABOUT_THE_REPOSITORY = /^(readme|changelog|contributing)\b/i;

/** A folder's application files are read together. */
function fileSets(files: FoundFile[]): FileSet[] {
  const sets = groupedBy(files, (file) => (applicationFile(nameOf(file.path)) ? folderOf(file.path) : file));
  return Array.from(sets.values(), (set) => {
    const main = mainName(set.map(({ path }) => nameOf(path)));
    const isMain = ({ path }: FoundFile): boolean => nameOf(path) === main;
    return [...set.filter(isMain), ...set.filter((file) => !isMain(file))] as FileSet;
  });
}

function asideOf(path: string, home: string | undefined): SkipReason | undefined {
  if (ABOUT_THE_REPOSITORY.test(nameOf(path))) return 'documentation';
  const name = nameOf(path).toLowerCase();
  // A Makefile or a .gitignore would be read as properties.
  if (!SETTINGS.test(name) && !CODE_EXTENSION.test(name)) return 'otherKind';
  // Without a build file, nothing says that the folder is a project with a project's habits.
  if (home === undefined) return undefined;
  if (TEST.test(path.slice(home.length))) return 'test';
  return PROSE.test(path) ? 'documentation' : undefined;
}

/** A service is the nearest folder with a build file. A file under none is a service by itself. */
export function servicesOf(files: FoundFile[]): Map<string, Member[]> {
  const homes = new Set(
    files.flatMap(({ path }) =>
      BUILD_FILE.test(nameOf(path)) || GO_COMMAND.test(path) ? folderOf(path) : [],
    ),
  );
  const homeOf = (folder: string): string | undefined => {
    if (homes.has(folder)) return folder;
    return /^\/?$|\.\.\/$/.test(folder) ? undefined : homeOf(folderOf(folder.slice(0, -1)));
  };
  const members = fileSets(files).map((set) => {
    const [{ path }] = set;
    const home = homeOf(folderOf(path));
    return { service: home?.slice(0, -1) ?? path, files: set, aside: asideOf(path, home) };
  });
  return groupedBy(members, ({ service }) => service);
}
