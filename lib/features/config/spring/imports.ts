import type { Entry } from '../containers/source';
import { remarkOn } from '../dialects/dialect';
import { type Activation, type Document, springKeysOf } from './documents';

export const IMPORT = 'spring.config.import';

/** These stand in for variables and secrets, which any file may be given from outside. */
const ENVIRONMENT =
  /^(optional:)?(configtree|env|vault|aws-secretsmanager|sm|azure-keyvault)[:@]|\.env(\.\w+)?(\[\.\w+\])?$/;
/** Before imports existed, these keys made Spring Cloud fetch settings that beat the file's own. */
const SERVERS = ['config', 'consul.config', 'nacos.config', 'zookeeper.config', 'kubernetes.config'];

/** The documents of a file beside this one, if it is imported in a way that has no further effects. */
function documentsAt(location: string, all: Document[], applying: Document[]): Document[] | null {
  const name = location.replace(/^(optional:)?(classpath:\/?)?/, '');
  const found = all.filter(({ file }) => file.name === name);
  const stem = found[0]?.file.profile;
  const hasVariants = all.some(({ file }) => file.name !== name && `${file.profile}-`.startsWith(`${stem}-`));
  const isPlain = (document: Document): boolean =>
    !applying.includes(document) &&
    document.spring.at('profiles').isEmpty &&
    document.spring.at('config').isEmpty;
  return found.length > 0 && !hasVariants && found.every(isPlain) ? found : null;
}

function serverKeys(documents: Document[]): Entry[] {
  const cloud = springKeysOf(documents).at('cloud');
  return SERVERS.flatMap((server) =>
    cloud.values(`${server}.enabled`).at(-1)?.value === 'false' ? [] : cloud.at(server).entries.slice(0, 1),
  );
}

/** An import beats the document that names it. What it holds can be known only if it lies beside. */
export function withImports(activation: Activation, all: Document[]): Activation {
  const documents: Document[] = [];
  const [unseen, environment]: [Entry[], Entry[]] = [[], []];
  for (const document of activation.documents) {
    documents.push(document);
    for (const entry of document.spring.list('config.import')) {
      for (const location of entry.value.split(/\s*[,;]\s*/).filter(Boolean)) {
        const imported = documentsAt(location, all, [...activation.documents, ...documents]);
        if (imported) documents.push(...imported);
        else (ENVIRONMENT.test(location) ? environment : unseen).push(entry);
      }
    }
  }
  return {
    ...activation,
    documents,
    undecided: remarkOn('unseenConfig', unseen[0] ?? serverKeys(documents)[0]),
    notes: remarkOn('importsEnvironment', environment[0]),
  };
}
