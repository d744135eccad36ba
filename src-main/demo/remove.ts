import { existsSync, rmdirSync } from 'node:fs'
import { unlink } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { asObject, toNumber } from '#shared/json.ts'
import { parseGenerationName } from '../log/names.ts'
import { openStored } from '../log/stored.ts'
import { chunksOf, digestOf, entriesOf, orNothing, realPath } from '../store/files.ts'
import { LOCK_NAME } from '../store/layout.ts'
import { isLocked } from '../store/lock.ts'
import { refuseRealStore } from './guard.ts'
import { foldersOf } from './home.ts'
import { isDemoRoot, markerFile, readMarker, writeMarker, type DemoEntry } from './marker.ts'

/** `chatted`: someone has written in it. `foreign`: its folder holds something the demo did not write. */
export type KeptBecause = 'chatted' | 'foreign' | 'in-use'

interface Removal {
  removed: string[]
  kept: { id: string; reason: KeptBecause }[]
}

export interface RemoveOptions {
  scenario?: string
  id?: string
  /** Also removes sessions that have been chatted in. */
  force?: boolean
}

const INPUT_TYPES = new Set<unknown>(['user/message', 'agent/inbox/spliced'])

/** A repaired or migrated log is still the demo's: it has the same header and no later input. */
async function objectionToLog(path: string, entry: DemoEntry): Promise<KeptBecause | undefined> {
  if (digestOf(chunksOf(path)).sha256 === entry.sha256) return undefined
  const file = await openStored(path)
  const { id, createdAt } = asObject(file.head.value)
  if (id !== entry.id || createdAt !== entry.createdAt) return 'foreign'
  for await (const rows of file.rows()) {
    const events = rows.map((row) => asObject(row.value))
    if (events.some(({ type, time }) => INPUT_TYPES.has(type) && toNumber(time) > entry.lastTime)) return 'chatted'
  }
  // What damage hides cannot be shown to be free of new input.
  const lostAtEnd = file.survey?.damage.some(({ seamless, lostBytes }) => seamless === undefined && lostBytes > 0)
  return lostAtEnd ? 'chatted' : undefined
}

async function objectionsTo(folder: string, entry: DemoEntry): Promise<(KeptBecause | undefined)[]> {
  // A link may lead anywhere.
  if (realPath(folder) !== folder) return ['foreign']
  const objections = entriesOf(folder).map(async (file): Promise<KeptBecause | undefined> => {
    if (file.isFile() && file.name === LOCK_NAME) return undefined
    return file.isFile() && parseGenerationName(file.name) ? objectionToLog(join(folder, file.name), entry) : 'foreign'
  })
  return Promise.all(objections)
}

/** On Windows the lock is no file, and is named after the path as it is spelt. */
async function isInUse(root: string, entry: DemoEntry): Promise<boolean> {
  const locked = await Promise.all(foldersOf(root, entry).map((folder) => isLocked(join(folder, LOCK_NAME))))
  return locked.includes(true)
}

const removeIfEmpty = (folder: string): unknown => orNothing(() => rmdirSync(folder))

/** Removes the sessions that the marker proves the demo wrote, file by file. */
export async function removeDemo(root: string, { scenario, id, force }: RemoveOptions): Promise<Removal> {
  refuseRealStore(root)
  const entries = readMarker(root)
  const removal: Removal = { removed: [], kept: [] }
  if (!isDemoRoot(root)) return removal
  for (const entry of entries) {
    if ((scenario ?? entry.scenario) !== entry.scenario || (id ?? entry.id) !== entry.id) continue
    const folders = foldersOf(realPath(root), entry)
    const present = folders.filter(existsSync)
    const objections = await Promise.all(present.map((folder) => objectionsTo(folder, entry)))
    if (await isInUse(root, entry)) objections.push(['in-use'])
    const reason = objections.flat().find((objection) => objection && !(force && objection === 'chatted'))
    if (reason) {
      removal.kept.push({ id: entry.id, reason })
      continue
    }
    for (const folder of present) for (const { name } of entriesOf(folder)) await unlink(join(folder, name))
    for (const folder of [...present, ...folders.map((each) => dirname(each))]) removeIfEmpty(folder)
    removal.removed.push(entry.id)
  }
  const left = entries.filter((entry) => !removal.removed.includes(entry.id))
  // Without its marker, a root that still holds something would be taken for a real store.
  await (entriesOf(root).length > 1 || left.length > 0 ? writeMarker(root, left) : unlink(markerFile(root)))
  removeIfEmpty(root)
  return removal
}
