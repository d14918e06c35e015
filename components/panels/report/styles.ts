/** The light theme of app/globals.css, which a file on its own cannot import. A test keeps the two alike. */
export const REPORT_COLORS = {
  page: '#f6f7f9',
  card: '#ffffff',
  sunken: '#eff1f4',
  ink: '#12161d',
  muted: '#555f6e',
  hairline: '#dfe3e8',
  strong: '#858e9c',
  stored: '#0a6e62',
  'stored-fill': '#ddf2ed',
  duplicated: '#855000',
  'duplicated-fill': '#fff3d1',
  'duplicated-solid': '#ffc233',
  'on-solid': '#12161d',
  lost: '#be123c',
  'lost-fill': '#ffecef',
  deduplicated: '#1d4fd7',
  'deduplicated-fill': '#e6edff',
  aborted: '#86308f',
  'aborted-fill': '#f8eafa',
  marker: '#475467',
  'marker-fill': '#e4e7ec',
};

const colors = Object.entries(REPORT_COLORS).map(([name, value]) => `--color-${name}: ${value};`);

export const REPORT_CSS = `
:root { ${colors.join(' ')} --font-mono: 'JetBrains Mono', ui-monospace, Menlo, Consolas, monospace; }
@page { size: A4; margin: 15mm 16mm 16mm;
  @bottom-right { content: counter(page) ' / ' counter(pages); font: 8pt system-ui, sans-serif; color: ${REPORT_COLORS.muted}; } }
* { box-sizing: border-box; margin: 0; print-color-adjust: exact; -webkit-print-color-adjust: exact; }
body { font: 12px/1.45 Inter, 'Segoe UI', 'Helvetica Neue', Arial, sans-serif; color: var(--color-ink); overflow-wrap: break-word; }
@media screen {
  body { background: var(--color-page); padding: 24px 8px; }
  main { max-width: 210mm; margin: auto; padding: 15mm min(16mm, 5vw); background: var(--color-card); border: 1px solid var(--color-hairline); border-radius: 12px; }
}
header { display: flex; gap: 10px; align-items: baseline; padding-bottom: 8px; margin-bottom: 14px; border-bottom: 2px solid var(--color-ink); }
header b { font-size: 16px; letter-spacing: -0.02em; }
header time { margin-left: auto; color: var(--color-muted); }
h1 { font-size: 20px; line-height: 1.25; letter-spacing: -0.015em; margin: 4px 0 6px; }
h2 { font-size: 14px; margin-bottom: 6px; break-after: avoid; }
h3 { font-size: 12px; margin: 8px 0 2px; break-after: avoid; }
section { margin-top: 18px; }
p + p, table + p, p + table, p + ul, ul + p, p + pre { margin-top: 6px; }
ul { padding-left: 16px; }
li + li { margin-top: 2px; }
table { width: 100%; border-collapse: collapse; }
th, td { padding: 4px 10px 4px 0; text-align: left; vertical-align: top; border-bottom: 1px solid var(--color-hairline); }
thead th { font-size: 11px; color: var(--color-muted); border-bottom-color: var(--color-strong); }
tbody th { font-weight: 400; }
tr, figure, li, pre, .note, .whole, .columns table, .aligned table { break-inside: avoid; }
code, pre { font: 10.5px/1.5 var(--font-mono); font-variant-ligatures: none; }
pre { padding: 8px 10px; white-space: pre-wrap; overflow-wrap: anywhere; background: var(--color-sunken); border-radius: 7px; }
figure { break-after: avoid; margin: 6px 0; padding: 0 6px; border: 1px solid var(--color-hairline); border-radius: 10px; }
figure > svg { display: block; width: 100%; height: auto; }
.muted { color: var(--color-muted); }
.note { margin-top: 8px; padding: 7px 10px; border: 1px solid var(--color-strong); border-radius: 7px; }
.note code, .fact { display: inline-block; margin-right: 4px; padding: 0 4px; background: var(--color-sunken); border-radius: 4px; }
.columns { display: grid; grid-template-columns: 1fr 1fr; gap: 0 24px; align-items: start; }
.values td { text-align: right; }
.aligned table { table-layout: fixed; }
.aligned thead th:first-child { width: 40%; }
.columns td, .columns th, .aligned td, .aligned th { padding-block: 2px; }
.columns table + table, .aligned table + table { margin-top: 8px; }
.outcome { font-weight: 600; }
.outcome > svg { width: 1.15em; height: 1.15em; padding: 0.16em; margin-right: 0.35em; vertical-align: -0.2em; border-radius: 0.28em; }
.steps { padding: 0; list-style: none; }
.steps li { display: grid; grid-template-columns: 18px 1fr auto; gap: 8px; margin: 0; padding: 3px 0; }
.steps li > b:first-child { height: 18px; font-size: 10px; line-height: 18px; text-align: center; color: var(--color-card); background: var(--color-ink); border-radius: 50%; }
`;
