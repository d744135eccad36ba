import { basename, dirname, join } from 'node:path'
import type { Finding } from '#shared/findings.ts'
import type { Location } from '#shared/sessions.ts'
import { parseGenerationName } from '../log/names.ts'
import type { ChildFact } from '../rules/rule.ts'
import { copyOf, pickedCopy, type Copy } from './copies.ts'
import { findingsOf, type StoreFault } from './faults.ts'
import { fileIdentity, isFolder, isWithin } from './files.ts'
import { PLATFORM } from './heads.ts'
import { idOfFolderName } from './layout.ts'
import { Memory, type Remembered } from './memory.ts'
import { presetsOf } from './presets.ts'
import type { StoredSession } from './session.ts'
import { surveyRoot } from './survey.ts'
import { Walk } from './walk.ts'

/** The only format whose own catalog can contradict its children. */
const CATALOG_VERSION = 3

export interface StoreListing {
  location: Location
  sessions: StoredSession[]
  findings: Finding[]
  /** The very object that was passed in, if nothing has changed. */
  remembered: Remembered
}

function storedAlone(copy: Copy): StoredSession {
  const { path, id, version, compressed, size, modifiedAt, head, folder, older } = copy
  const { cwd, createdAt, parentId, failure } = head
  return {
    entry: { path, id, formatVersion: version, compressed, size, modifiedAt, cwd, createdAt, parentId },
    identity: [copy.identity, ...older.map(fileIdentity)].join(' '),
    surroundings: { folderId: folder && idOfFolderName(basename(folder)), olderLogs: older },
    findings: [],
    blocked: false,
    failure,
    childLogs: [],
  }
}

const closedFolders = (unreadable: Walk['unreadable']): Copy[] =>
  unreadable
    .filter(({ isSession }) => isSession)
    .map(({ path, cause }) => ({
      path,
      id: idOfFolderName(basename(path)),
      identity: '',
      size: 0,
      modifiedAt: 0,
      version: 0,
      compressed: true,
      older: [],
      head: { status: 'hidden', failure: { code: 'unreadable', params: { path, cause } } },
    }))

async function listAlone({ kind, path }: Location, memory: Memory): Promise<StoredSession[]> {
  const walk = new Walk()
  if (kind === 'session') walk.session(path)
  else if (kind === 'project') walk.project(path, path)
  else if (kind !== 'file') walk.root(path)
  const copies: (Copy | undefined)[] = closedFolders(walk.unreadable)
  for (const folder of walk.folders) {
    const { compressed } = folder.generations[0] ?? {}
    copies.push(
      await pickedCopy(
        folder,
        folder.generations.filter((file) => file.compressed === compressed),
        memory,
      ),
    )
  }
  for (const file of kind === 'file' ? [path] : [...walk.flat, ...walk.ignored]) {
    const folder = parseGenerationName(basename(file)) && dirname(file)
    const copy = await copyOf(file, memory, { folder })
    // Among other files, only what is a log counts.
    if (kind === 'file' || copy?.head.version !== undefined) copies.push(copy)
  }
  return copies.filter((copy) => copy !== undefined).map(storedAlone)
}

async function childFacts(children: Copy[], memory: Memory): Promise<ChildFact[]> {
  const facts: ChildFact[] = []
  for (const { path, identity, id, head } of children) {
    const fact = memory.recall(`child ${path}`, identity, async () =>
      (await import('./children.ts')).readChildFact(path),
    )
    facts.push(await fact.catch(() => ({ id, createdAt: head.createdAt ?? 0 })))
  }
  return facts
}

/** Whether a session or a fault belongs to the part of the root that was opened. */
export function scopeOf({ kind, path }: Location): (file: string) => boolean {
  if (kind === 'home' || kind === 'root') return () => true
  const scope = kind === 'file' && parseGenerationName(basename(path)) ? dirname(path) : path
  return (file) => isWithin(scope, file)
}

async function listRoot(location: Location, root: string, memory: Memory): Promise<Omit<StoreListing, 'remembered'>> {
  const { home } = location
  const survey = await surveyRoot(root, home, memory)
  const listFails = survey.faults.some(({ blocks }) => blocks === 'list')
  const faultsByLog = new Map<string, StoreFault[]>()
  for (const fault of survey.faults) {
    for (const log of fault.sessions ?? []) faultsByLog.getOrInsert(log, []).push(fault)
  }
  const ids = new Set(survey.copies.map(({ id }) => id))
  const listedChildren = survey.copies.filter(
    ({ head, link }) => head.status === 'listed' && head.origin === 'subagent' && !link,
  )
  const childrenOf = Map.groupBy(listedChildren, ({ head }) => head.parentId)
  const attachments = home && join(home, 'attachments')
  const attachmentsFolder = attachments && (isFolder(attachments) ? attachments : null)
  const presets = home === undefined ? undefined : presetsOf(home)
  const inScope = scopeOf(location)

  const sessions: StoredSession[] = []
  for (const copy of [...survey.copies, ...closedFolders(survey.unreadable)]) {
    const { path, id, head, version } = copy
    const faults = faultsByLog.get(path) ?? []
    if (!inScope(path) && !faults.some(({ file }) => inScope(file))) continue
    const alone = storedAlone(copy)
    const children = childrenOf.get(id) ?? []
    sessions.push({
      entry: alone.entry,
      identity: alone.identity,
      surroundings: {
        folderId: alone.surroundings.folderId,
        olderLogs: copy.older,
        platform: PLATFORM,
        projectCwd: head.status === 'listed' ? undefined : survey.projects.cwdAround(copy),
        attachmentsFolder,
        presets: presets?.(version),
        children: version === CATALOG_VERSION ? await childFacts(children, memory) : undefined,
        parentMissing: head.origin === 'subagent' && head.parentId !== undefined && !ids.has(head.parentId),
      },
      findings: findingsOf(faults),
      blocked: listFails || faults.some(({ blocks }) => blocks),
      failure: survey.takenOver.has(id) ? { code: 'sqlite-takeover', params: { id } } : alone.failure,
      childLogs: children.map((child) => child.path),
      cachedEvents: survey.watermarks.get(path),
      root,
      home,
    })
  }
  return { location, sessions, findings: findingsOf(survey.faults) }
}

/** Lists the sessions of a location and the faults of its store. It writes nothing. */
export async function listStore(location: Location, remembered?: Remembered): Promise<StoreListing> {
  const memory = new Memory(remembered)
  const listing = location.root
    ? await listRoot(location, location.root, memory)
    : { location, sessions: await listAlone(location, memory), findings: [] }
  return { ...listing, remembered: remembered && !memory.changed ? remembered : memory.next }
}
