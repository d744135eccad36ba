import { credentials } from './credentials.ts'
import { homeFolders } from './home-folders.ts'
import type { Span } from './pattern.ts'
import { pemBlocks } from './pem.ts'

/** Where a text holds credentials or the name of a home folder: in order, and without overlaps. */
export function findSecrets(text: string): Span[] {
  const found = [...credentials(text), ...pemBlocks(text), ...homeFolders(text)]
  const merged: Span[] = []
  for (const [start, end] of found.sort((a, b) => a[0] - b[0])) {
    const last = merged.at(-1)
    if (last && start <= last[1]) last[1] = Math.max(last[1], end)
    else merged.push([start, end])
  }
  return merged
}
