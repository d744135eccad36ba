import { WorkbenchError } from '#shared/failures/index.ts'
import type { Risk } from '#shared/findings.ts'
import { isCount, isObject, isText, type Json, type JsonObject } from '#shared/json.ts'
import { headerProblems, type HeaderProblem } from '../log/header-shape.ts'
import { CURRENT_VERSION, type Header } from '../log/log.ts'
import { parseGenerationName } from '../log/names.ts'
import type { StoredFile } from '../log/stored.ts'
import { NOT_ONE_HEADER_LINE } from './container.ts'
import { gatherEvidence, readableMembers, type Evidence } from './header-evidence.ts'
import type { Fault, FileFault, Surroundings } from './rule.ts'

const NOT_JSON = 'corrupt session log: header line is not valid JSON'

/** The same value under the right type, such as `"12"` for 12. */
function retyped(key: string, value: Json | undefined): Json | undefined {
  if (key === 'isSeeded') return undefined
  if (['id', 'parentSession', 'agentPreset'].includes(key)) return typeof value === 'number' ? String(value) : undefined
  if (!['createdAt', 'delegationDepth', 'seedLength'].includes(key)) return undefined
  const written = isText(value) ? Number(value) : value
  const number = key === 'createdAt' && isText(value) && Number.isNaN(written) ? Date.parse(value) : written
  const whole = typeof number === 'number' ? Math.round(number) + 0 : undefined
  return isCount(whole) ? whole : undefined
}

/** What a member should be when the stored header does not say. */
function inferred(header: JsonObject, evidence: Evidence, { folderId, projectCwd }: Surroundings): JsonObject {
  const child = header.origin === undefined ? evidence.subagent : header.origin === 'subagent'
  return {
    type: 'session',
    id: folderId ?? evidence.deliveredAs ?? `session-${evidence.digest}`,
    createdAt: evidence.firstTime,
    cwd: projectCwd,
    isSeeded: evidence.seeded,
    origin: evidence.subagent && header.parentSession !== undefined ? 'subagent' : undefined,
    delegationDepth: child && header.parentSession !== undefined ? 1 : 0,
  }
}

function riskOf({ key, kind }: HeaderProblem, stored: Json | undefined): Risk {
  if (key === 'type' || key === 'isSeeded' || Object.is(stored, -0)) return 'low'
  const saysNothing =
    stored === null || (key === 'seedLength' && stored === 0) || (kind === 'extra' && stored === false)
  return saysNothing && !['id', 'createdAt', 'cwd'].includes(key) ? 'low' : 'medium'
}

function mendMembers(stored: JsonObject, problems: HeaderProblem[], fallback: JsonObject): JsonObject {
  const header = { ...stored }
  for (const { key, kind } of problems) {
    if (kind === 'foreign-cwd') continue
    const value = kind === 'wrong' || kind === 'missing' ? (retyped(key, stored[key]) ?? fallback[key]) : undefined
    if (value === undefined) delete header[key]
    else header[key] = value
  }
  return header
}

function memberFault(problem: HeaderProblem, stored: JsonObject): Fault {
  const { key, kind, dshSays } = problem
  const value = kind === 'missing' ? '—' : JSON.stringify(stored[key]).slice(0, 200)
  const fault = { dshSays, path: [key], params: { member: key, value } }
  return kind === 'foreign-cwd'
    ? { ...fault, code: 'header-cwd-foreign' }
    : { ...fault, code: 'header-invalid', risk: riskOf(problem, stored[key]) }
}

/** The fault of a file whose first line is not a header at all. */
function lostHeaderFault({ head, framed }: StoredFile, evidence: Evidence): Fault {
  const unreadable = head.line !== undefined && head.value === undefined
  const lineSays = unreadable ? NOT_JSON : 'corrupt session log: first line is not a session header'
  const dshSays = head.stop?.refusal ?? (framed && !head.aloneInFrame ? NOT_ONE_HEADER_LINE : lineSays)
  const params = { events: evidence.firstSeq }
  return { code: evidence.firstSeq > 0 ? 'lost-prefix' : 'header-lost', dshSays, risk: 'medium', params }
}

/** Where name and header differ, the name is the store's to mend, unless the rows show that it is right. */
function formatOf(claimed: number | undefined, named: number | undefined, evidence: Evidence | undefined): number {
  if (claimed === undefined) return named ?? evidence?.version ?? CURRENT_VERSION
  // v0 and v1 rows look alike, and so do v2 rows and later ones without a system message or tool result.
  const telling = named === 0 ? claimed > 1 : named !== 2
  return named !== undefined && telling && evidence?.version === named ? named : claimed
}

/** The header as it should be, and what is wrong with the stored one. It reads the rows only if something is. */
export async function judgeHeader(
  file: StoredFile,
  surroundings: Surroundings,
): Promise<{ header: Header; faults: FileFault[] }> {
  const { head, path } = file
  const named = parseGenerationName(file.name)?.version
  const intact = isObject(head.value) && (head.value.type === 'session' || 'createdAt' in head.value)
  const stored = intact
    ? (head.value as JsonObject)
    : readableMembers(head.value === undefined ? (head.line ?? '') : '')
  const claimed = isCount(stored.version) && (intact || named === undefined) ? stored.version : undefined
  const newest = claimed ?? named ?? 0
  if (newest > CURRENT_VERSION) throw new WorkbenchError('too-new', { version: newest })
  if (file.size === 0) throw new WorkbenchError('empty-file', { path })

  const sound = claimed !== undefined && intact && headerProblems(stored, claimed, surroundings.platform).length === 0
  const evidence = sound && (named ?? claimed) === claimed ? undefined : await gatherEvidence(file)
  if (evidence?.events === 0 && !intact) throw new WorkbenchError('not-a-log', { path })

  const faults: Fault[] = []
  const version = formatOf(claimed, named, evidence)
  let header = stored
  if (evidence) {
    const fallback: JsonObject = { ...inferred(stored, evidence, surroundings), version }
    const base = intact ? stored : { type: 'session', version, id: fallback.id, cwd: fallback.cwd, ...stored }
    const problems = headerProblems(base, version, surroundings.platform)
    header = JSON.parse(JSON.stringify(mendMembers(base, problems, fallback))) as JsonObject
    if (!intact) faults.push(lostHeaderFault(file, evidence))
    else faults.push(...problems.map((problem) => memberFault(problem, stored)))
  }
  // In a compressed log, blank lines before the header are a fault of the first frame.
  if (intact && (head.padding.includes('\ufeff') || (!file.framed && head.padding.includes('\n')))) {
    faults.unshift({ code: 'header-invalid', cause: 'padding', dshSays: NOT_JSON, risk: 'low' })
  }
  if (intact && head.aloneInFrame && !head.terminated) {
    faults.unshift({
      code: 'header-invalid',
      cause: 'newline',
      dshSays: 'empty or header-less session log',
      risk: 'low',
    })
  }

  const place = { frame: 0, row: -1, bytes: file.bytesOf({ origin: -1, frame: 0 }) }
  return {
    header: header as Header,
    faults: faults.map((fault) => ({ ...fault, refusal: 'always', place: { ...place, path: fault.path } })),
  }
}
