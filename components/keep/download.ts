const TYPES: Record<string, string> = {
  html: 'text/html',
  json: 'application/json',
  yaml: 'application/yaml',
  csv: 'text/csv',
};
/** Safari starts the download only after the click has returned. */
const KEEP_URL_MS = 60_000;

/** Hands the text to the browser as a file. */
export function download(name: string, text: string): void {
  const type = `${TYPES[name.split('.').at(-1) ?? ''] ?? 'text/plain'};charset=utf-8`;
  const href = URL.createObjectURL(new Blob([text], { type }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_URL_MS);
}
