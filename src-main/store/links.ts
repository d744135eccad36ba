import { hash } from 'node:crypto'
import { readdirSync } from 'node:fs'
import { basename, dirname, join, relative } from 'node:path'
import { rightFolder, type Copy } from './copies.ts'
import { attributesOf, copyVerified } from './durable.ts'
import type { StoreFault } from './faults.ts'
import { LOCK_NAME } from './layout.ts'
import type { Transaction } from './transaction.ts'
import { hasLogEnding, PARKED_LINK, Walk } from './walk.ts'

/** Once DSH sees a log, a wrong place or encoding or a second use of its id would break the whole list. */
function* linksUnfitToList(root: string, copies: Copy[], compressed: boolean): Generator<string> {
  const byId = Map.groupBy(copies, ({ id }) => id)
  for (const copy of copies) {
    if (copy.link === undefined) continue
    const generations = new Walk().session(dirname(copy.path)).folders.flatMap((folder) => folder.generations)
    const fits =
      rightFolder(root, copy) === copy.folder &&
      byId.get(copy.id)?.length === 1 &&
      copy.head.dshSays === undefined &&
      generations[0]?.version === copy.version &&
      generations.every((file) => file.compressed === compressed)
    if (!fits) yield copy.link
  }
}

/** Offers a real folder in the place of each link whose sessions DSH could then list. */
export function withLinkRemedies(
  faults: StoreFault[],
  root: string,
  copies: Copy[],
  compressed: boolean,
): StoreFault[] {
  const unfit = new Set(linksUnfitToList(root, copies, compressed))
  return faults.map((fault) =>
    fault.code === 'linked-folder'
      ? { ...fault, cause: relative(root, fault.file), remedy: unfit.has(fault.file) ? undefined : { kind: 'link' } }
      : fault,
  )
}

/**
 * Adds the steps that put a copy of what a link leads to in its place, and returns the folders that it stages in.
 * The copy is made too deep for DSH to list. The link is only renamed, and its target is not touched.
 */
export function replaceLink(transaction: Transaction, link: string, root: string): string[] {
  const tag = hash('sha256', transaction.entry.folder).slice(0, 16)
  const staging = join(root, `.workbench-${tag}`)
  const copy = join(staging, 'hidden', 'copy')
  const folders = new Set([staging, dirname(copy), copy])
  for (const entry of readdirSync(link, { recursive: true, withFileTypes: true })) {
    const file = join(entry.parentPath, entry.name)
    const flat = dirname(file) === link && dirname(link) === root && hasLogEnding(entry.name)
    if (entry.isDirectory()) folders.add(join(copy, relative(link, file)))
    if (!entry.isFile() || entry.name === LOCK_NAME || flat) continue
    const staged = transaction.stagingPath(basename(file))
    transaction.watch(file)
    copyVerified(file, staged)
    transaction.create(join(copy, relative(link, file)), transaction.keepStaged(staged, attributesOf(file)))
  }
  transaction.move(link, join(dirname(link), `${PARKED_LINK}${tag}`))
  transaction.move(copy, link)
  return [...folders].sort((a, b) => b.length - a.length)
}
