import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { yaml } from '@codemirror/lang-yaml';
import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import { Annotation, EditorState } from '@codemirror/state';
import {
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  keymap,
  lineNumbers,
} from '@codemirror/view';
import { tags } from '@lezer/highlight';

export interface EditorOptions {
  label: string;
  value: string;
  isYaml: boolean;
  onChange(text: string): void;
  /** Takes over a paste that would replace the whole text. */
  onPasteOver?(text: string): void;
}

export interface MountedEditor {
  /** A text from outside is one more step that can be undone. */
  show(text: string): void;
  destroy(): void;
}

const FROM_OUTSIDE = Annotation.define<boolean>();

// The page's variables change with its theme. Colour means outcome, so syntax gets weight and shade only.
const THEME = EditorView.theme({
  '&': { height: '100%', color: 'var(--color-ink)' },
  '&.cm-focused': { outline: 'none' },
  '.cm-scroller': { fontFamily: 'inherit', lineHeight: '20px' },
  '.cm-content': { padding: '6px 0', caretColor: 'var(--color-ink)', outline: 'none' },
  '.cm-line': { padding: '0 8px 0 4px' },
  '.cm-gutters': { border: 'none', background: 'none', color: 'var(--color-muted)' },
  '.cm-lineNumbers .cm-gutterElement': { minWidth: '32px', padding: '0 4px' },
  '.cm-activeLine, .cm-activeLineGutter': { background: 'none' },
  '&.cm-focused :is(.cm-activeLine, .cm-activeLineGutter)': { background: 'var(--color-sunken)' },
});
const SYNTAX = HighlightStyle.define([
  { tag: [tags.content, tags.string], fontWeight: '600' },
  { tag: [tags.comment, tags.punctuation, tags.meta], color: 'var(--color-muted)' },
]);

/** The editor holds plain lines. A byte order mark and the kind of line break are put back on the way out. */
function inFormOf(original: string, text: string): string {
  const bom = original.startsWith('\uFEFF') ? '\uFEFF' : '';
  return bom + (original.includes('\r\n') ? text.replaceAll('\n', '\r\n') : text);
}

const plain = (text: string): string => text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');

/** Tab is left to the browser, so that the keyboard can leave the editor. */
export function mountEditor(parent: HTMLElement, latest: () => EditorOptions): MountedEditor {
  const { label, value, isYaml } = latest();
  const extensions = [
    lineNumbers(),
    highlightActiveLine(),
    highlightActiveLineGutter(),
    history(),
    keymap.of([...defaultKeymap, ...historyKeymap]),
    EditorState.tabSize.of(2),
    EditorView.lineWrapping,
    EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' }),
    THEME,
    isYaml ? [yaml(), syntaxHighlighting(SYNTAX)] : [],
    EditorView.updateListener.of(({ docChanged, transactions, state }) => {
      if (docChanged && !transactions.some((each) => each.annotation(FROM_OUTSIDE)))
        latest().onChange(inFormOf(latest().value, state.doc.toString()));
    }),
    EditorView.domEventHandlers({
      // A dropped file is the page's to open.
      drop: ({ dataTransfer }) => (dataTransfer?.files.length ?? 0) > 0,
      paste({ clipboardData }, { state }) {
        const { onPasteOver } = latest();
        const { from, to } = state.selection.main;
        if (!onPasteOver || (state.sliceDoc(0, from) + state.sliceDoc(to)).trim() !== '') return false;
        onPasteOver(clipboardData?.getData('text') ?? '');
        return true;
      },
    }),
  ];
  const view = new EditorView({ parent, doc: plain(value), extensions });
  view.focus();
  return {
    show(text): void {
      const insert = plain(text);
      if (insert === view.state.doc.toString()) return;
      view.dispatch({
        changes: { from: 0, to: view.state.doc.length, insert },
        annotations: FROM_OUTSIDE.of(true),
      });
    },
    destroy: () => view.destroy(),
  };
}
