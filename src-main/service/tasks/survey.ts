import { join } from 'node:path'
import type { Finding } from '#shared/findings.ts'
import type { Diagnosis, Location } from '#shared/sessions.ts'
import { isDemoRoot } from '../../demo/marker.ts'
import { assertOutsideStore } from '../../store/data-folder.ts'
import { listStore, type StoreListing } from '../../store/listing.ts'
import { locate } from '../../store/locate.ts'
import type { CallContext } from '../../worker/protocol.ts'
import { stateOf, type KeyedSession } from '../keyed-session.ts'
import { readRecords, replaceRecords } from '../cache-file.ts'
import { buildDigest, digestOf } from '../digest.ts'
import { inputsUnchanged, noteInputs, type Inputs } from '../../store/inputs.ts'

/** Few enough that receiving them does not hold up the window's thread. */
const RECORDS_PER_UPDATE = 200

export interface DiagnosisRecord {
  key: string
  /** The attachments that the checks looked for. */
  inputs: Inputs
  diagnosis: Diagnosis
}

export interface Survey {
  location: Location
  /** Most recently changed first. */
  sessions: KeyedSession[]
  findings: Finding[]
  /** Where new diagnoses are to be added. */
  cacheFile: string
  digest: string
}

export interface SurveyRequest {
  /** A path is located first. */
  place: string | Location
  dataFolder: string
  /** The event types that the referee knows. */
  knownTypes?: string[]
  /** The digest of an earlier survey. If nothing has changed since, there is no answer. */
  since?: string
  /** By key, the attachments that the diagnoses in hand rest on. */
  consulted: Map<string, Inputs>
}

async function list(location: Location, file: string): Promise<StoreListing> {
  const build = buildDigest()
  const [saved] = readRecords<{ build: string; remembered: StoreListing['remembered'] }>(file)
  const remembered = saved?.build === build ? saved.remembered : undefined
  const listing = await listStore(location, remembered)
  if (listing.remembered !== remembered) replaceRecords(file, [{ build, remembered: listing.remembered }])
  return listing
}

const changedInputs = (inputs: Inputs = []): Inputs | undefined =>
  inputsUnchanged(inputs) ? undefined : noteInputs(inputs.map(([path]) => path))

function recall({ sessions, cacheFile }: Survey): DiagnosisRecord[] {
  const stored = readRecords<DiagnosisRecord>(cacheFile)
  const byKey = new Map(stored.map((record) => [record.key, record]))
  const valid = sessions.flatMap(({ key }) => byKey.get(key) ?? []).filter((record) => inputsUnchanged(record.inputs))
  if (stored.length > 2 * valid.length) replaceRecords(cacheFile, valid)
  return valid
}

/** Lists a location and reports the cached diagnoses that still hold. For an unchanged store it opens no log. */
export async function survey(
  { place, dataFolder, knownTypes, since, consulted }: SurveyRequest,
  { report }: CallContext<DiagnosisRecord[]>,
): Promise<Survey | undefined> {
  const located = typeof place === 'string' ? locate(place) : place
  assertOutsideStore(dataFolder, located.root)
  const cachePrefix = join(dataFolder, 'cache', digestOf(located.path))
  const { location, findings, sessions: stored } = await list(located, `${cachePrefix}.listing.jsonl`)
  const rules = digestOf([buildDigest(), knownTypes])
  const sessions = stored
    .map((session) => {
      const key = digestOf([rules, session.entry.path, session.identity, session.surroundings])
      session.surroundings.knownTypes = knownTypes
      return Object.assign(session, { key, outdated: changedInputs(consulted.get(key)) })
    })
    .sort((a, b) => b.entry.modifiedAt - a.entry.modifiedAt)
  const digest = digestOf([findings, sessions.map(stateOf)])
  if (digest === since) return undefined

  const demo = location.root !== undefined && isDemoRoot(location.root)
  const cacheFile = `${cachePrefix}.diagnoses.jsonl`
  const result = { location: { ...location, demo }, sessions, findings, cacheFile, digest }
  const records = recall(result)
  for (let at = 0; at < records.length; at += RECORDS_PER_UPDATE) report(records.slice(at, at + RECORDS_PER_UPDATE))
  return result
}
