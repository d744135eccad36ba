import type { ProtocolResponse } from 'electron'
import { readFile } from 'node:fs/promises'
import { extname, join } from 'node:path'

export const SCHEME = 'workbench'
const ORIGIN = `${SCHEME}://app/`
export const PAGE_URL = `${ORIGIN}index.html`

const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  // The splitter writes a style element for its cursor. With nothing to load, a style can send nothing out.
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data:",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ')

const CONTENT_TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
}

export const isOwnUrl = (url: string): boolean => url.startsWith(ORIGIN)

/** Serves the built window from `folder`, and nothing else. */
export async function servePage(folder: string, url: string): Promise<ProtocolResponse> {
  // The parser resolves dot segments, and the path is never decoded, so it cannot leave the folder.
  const { pathname } = new URL(url)
  const type = CONTENT_TYPES[extname(pathname)]
  const allowed = isOwnUrl(url) && /^[\w./-]+$/.test(pathname)
  const body = allowed && (await readFile(join(folder, pathname)).catch(() => undefined))
  if (!type || !body) return { statusCode: 404, data: Buffer.alloc(0) }
  return {
    data: body,
    headers: {
      'Content-Type': type,
      'Content-Security-Policy': CONTENT_SECURITY_POLICY,
      'X-Content-Type-Options': 'nosniff',
    },
  }
}
