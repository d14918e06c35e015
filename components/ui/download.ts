const TYPES: Record<string, string> = {
  html: 'text/html',
  json: 'application/json',
  yaml: 'application/yaml',
  csv: 'text/csv',
};
/** Safari starts the download only after the click has returned. */
const REVOKE_AFTER_MS = 60_000;

/** Hands the content to the browser as a file. */
export function download(name: string, content: BlobPart): void {
  const type = `${TYPES[name.split('.').at(-1) ?? ''] ?? 'application/octet-stream'};charset=utf-8`;
  const href = URL.createObjectURL(new Blob([content], { type }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), REVOKE_AFTER_MS);
}
