import { Composer, type Document, Lexer, LineCounter, Parser } from 'yaml';
import { LIMITS } from '@/lib/limits';

interface Parsed {
  documents: Document.Parsed[];
  lines: LineCounter;
  /** If the text is nested too deep, there are no documents. */
  tooDeepAtLine?: number;
}

/** As `parseAllDocuments`, whose composer recurses; so depth is checked on the parser's own stack before it runs. */
export function yamlDocuments(text: string, options: ConstructorParameters<typeof Composer>[0]): Parsed {
  const lines = new LineCounter();
  lines.addNewLine(0);
  const parser = new Parser(lines.addNewLine);
  const tokens = [];
  for (const lexeme of new Lexer().lex(text)) {
    tokens.push(...parser.next(lexeme));
    // The stack also holds the document and the scalar being read.
    if (parser.stack.length > LIMITS.nesting + 2)
      return { documents: [], lines, tooDeepAtLine: lines.lineStarts.length };
  }
  return { documents: [...new Composer(options).compose([...tokens, ...parser.end()])], lines };
}
