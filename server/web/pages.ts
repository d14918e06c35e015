import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { join } from 'node:path';
import sirv from 'sirv';

export type PageHandler = (request: IncomingMessage, response: ServerResponse) => void;

/** Next.js starts each page with inline scripts. Naming their hashes allows those and no others. */
function inlineScriptHashes(folder: string): string[] {
  const pages = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) =>
    name.endsWith('.html'),
  );
  const scripts = pages.flatMap((name) => [
    ...readFileSync(join(folder, name), 'utf8').matchAll(/<script(?![^>]*\ssrc=)[^>]*>(.*?)<\/script>/gs),
  ]);
  const hashes = scripts.map(
    ([, code = '']) => `'sha256-${createHash('sha256').update(code).digest('base64')}'`,
  );
  return [...new Set(hashes)];
}

function contentSecurityPolicy(folder: string): string {
  return [
    "default-src 'self'",
    `script-src 'self' ${inlineScriptHashes(folder).join(' ')}`,
    // Radix adds style elements at run time.
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data:",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
  ].join('; ');
}

/** Serves the static export in `folder`. */
export function builtPages(folder: string): PageHandler {
  const policy = contentSecurityPolicy(folder);
  const notFoundPage = readFileSync(join(folder, '404.html'));
  const serve = sirv(folder, {
    etag: true,
    setHeaders: (response, path) => {
      const namedByContent = path.startsWith('/_next/static/');
      response.setHeader('Cache-Control', namedByContent ? 'max-age=31536000, immutable' : 'no-cache');
    },
    onNoMatch: (_request, response) => {
      response.writeHead(404, { 'Content-Type': 'text/html; charset=utf-8' }).end(notFoundPage);
    },
  });
  return (request, response) => {
    response.setHeader('Content-Security-Policy', policy);
    // sirv throws on a range that runs backwards, and a page is of no use in parts.
    request.headers.range = undefined;
    // Nor does it listen for a file that fails to open: during a rebuild, or with no descriptor left.
    response.once('pipe', (file) => file.on('error', () => response.destroy()));
    serve(request, response);
  };
}
