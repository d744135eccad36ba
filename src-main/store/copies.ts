import { basename, dirname, join, win32 } from 'node:path'
import { parseGenerationName } from '../log/names.ts'
import { samePlace } from './files.ts'
import { lookAtLog, type LogFile } from './heads.ts'
import { idOfFolderName, sessionFolder, sessionFolderName } from './layout.ts'
import type { Memory } from './memory.ts'
import type { GenerationFile, SessionFolder, Walk } from './walk.ts'

/** Why a log is not where, or named as, DSH expects. In the order in which such a copy is preferred. */
const FLAWS = ['misplaced', 'name-version', 'wrong-encoding', 'flat-file', 'ignored-name'] as const
export type Flaw = (typeof FLAWS)[number]

/** One log that claims to be a session. A sound store has one for each id. */
export interface Copy extends LogFile {
  id: string
  version: number
  compressed: boolean
  /** The session folder it lies in under a generation name. */
  folder?: string
  /** The generations below it, newest first. */
  older: string[]
  flaw?: Flaw
  link?: string
}

/** Where the header leads; a log whose header does not say stays in its project folder. */
export function rightFolder(root: string, { id, head, folder, path, flaw }: Copy): string {
  const told = head.cwd === undefined ? head.status === 'listed' : win32.isAbsolute(head.cwd)
  if (head.id !== undefined && told) return sessionFolder(root, { id, cwd: head.cwd })
  if (folder ?? (flaw === 'ignored-name' && dirname(path) !== root)) return dirname(path)
  return dirname(path) === root ? sessionFolder(root, { id }) : join(dirname(path), sessionFolderName(id))
}

export async function copyOf(
  path: string,
  memory: Memory,
  { folder, older = [], flaw, link }: Pick<Partial<Copy>, 'folder' | 'older' | 'flaw' | 'link'> = {},
): Promise<Copy | undefined> {
  const file = await lookAtLog(path, memory)
  const name = basename(path)
  const named = parseGenerationName(name)
  if (!file) return undefined
  const { identity, size, modifiedAt, head } = file
  const id =
    head.id ?? idOfFolderName(/^session(\.|$)/i.test(name) ? basename(dirname(path)) : name.replace(/\.jsonl.*$/, ''))
  const version = head.version ?? named?.version ?? 0
  const compressed = named?.compressed ?? /\.zstd?\b/i.test(name)
  return { path, identity, size, modifiedAt, head, id, version, compressed, folder, older, flaw, link }
}

/** The log that DSH would pick among these, with the others as its older generations. */
export const pickedCopy = async (
  { path: folder, link }: SessionFolder,
  [top, ...older]: GenerationFile[],
  memory: Memory,
): Promise<Copy | undefined> => top && copyOf(top.path, memory, { folder, link, older: older.map(({ path }) => path) })

async function copiesInFolder(
  root: string,
  folder: SessionFolder,
  compressed: boolean,
  memory: Memory,
): Promise<Copy[]> {
  const copies: Copy[] = []
  const fitting = folder.generations.filter((file) => folder.link !== undefined || file.compressed === compressed)
  for (const { path } of folder.generations.filter((file) => !fitting.includes(file))) {
    const copy = await copyOf(path, memory, { folder: folder.path, flaw: 'wrong-encoding' })
    if (copy) copies.push(copy)
  }
  for (const [index, { version }] of fitting.entries()) {
    const copy = await pickedCopy(folder, fitting.slice(index), memory)
    if (!copy) continue
    // Once a misnamed file is out of the way, DSH picks the next.
    if (copy.version !== version && !copy.link) copies.push({ ...copy, older: [], flaw: 'name-version' })
    else {
      copies.push(copy.link || samePlace(rightFolder(root, copy), folder.path) ? copy : { ...copy, flaw: 'misplaced' })
      break
    }
  }
  return copies
}

const rank = ({ flaw, head }: Copy): number =>
  head.version === undefined && flaw ? Infinity : flaw ? 1 + FLAWS.indexOf(flaw) : 0

/** Every log in the root, by session id; first in each group is the one to keep. */
export async function copiesById(root: string, walk: Walk, compressed: boolean, memory: Memory): Promise<Copy[][]> {
  const copies: Copy[] = []
  for (const folder of walk.folders) copies.push(...(await copiesInFolder(root, folder, compressed, memory)))
  for (const path of walk.flat)
    copies.push(...[await copyOf(path, memory, { flaw: 'flat-file' })].filter((copy) => copy !== undefined))
  // A backup that someone keeps under another name is no fault while its session is there.
  const ids = new Set(copies.map(({ id }) => id))
  for (const path of walk.ignored) {
    const copy = await copyOf(path, memory, { flaw: 'ignored-name' })
    if (copy?.head.id !== undefined && !ids.has(copy.id)) copies.push(copy)
  }
  return [...Map.groupBy(copies, ({ id, link, path }) => (link ? path : id)).values()].map((group) =>
    group
      .sort((a, b) => rank(a) - rank(b) || b.version - a.version || b.size - a.size)
      .filter(({ flaw }, index) => index === 0 || flaw !== 'ignored-name'),
  )
}
