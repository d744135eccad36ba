import { posix, win32 } from 'node:path'
import { isCount, isObject, isText, type Json, type JsonObject } from '#shared/json.ts'
import { parseLine } from './json-text.ts'
import { CURRENT_VERSION, type Header } from './log.ts'

export type Platform = 'win32' | 'posix'

/** One member that DSH objects to. */
export interface HeaderProblem {
  key: string
  kind: 'retired' | 'extra' | 'missing' | 'wrong' | 'foreign-cwd'
  dshSays: string
}

interface Member {
  required: boolean
  accepts(value: Json): boolean
  /** How DSH's older codecs end their complaint. */
  must: string
}

const RETIRED = ['sandboxMode', 'approvalPolicy']
const text = { accepts: (value: Json): boolean => typeof value === 'string', must: 'be a string' }
const count = { accepts: isCount, must: 'be a non-negative safe integer' }

function membersOf(version: number): Map<string, Member> {
  // Later v4 builds write `side`.
  const origins: Json[] = version >= 4 ? ['subagent', 'side'] : ['subagent']
  const seed: [string, Member] =
    version < 2
      ? ['seedLength', { required: false, ...count }]
      : ['isSeeded', { required: true, accepts: (value) => typeof value === 'boolean', must: 'be boolean' }]
  return new Map<string, Member>([
    ['type', { required: true, accepts: (value) => value === 'session', must: 'be "session"' }],
    ['version', { required: true, accepts: (value) => Object.is(value, version), must: `be ${version}` }],
    ['id', { required: true, ...text, accepts: isText }],
    ['createdAt', { required: true, ...count }],
    ['cwd', { required: false, ...text }],
    ['parentSession', { required: false, ...text }],
    seed,
    ['origin', { required: false, accepts: (value) => origins.includes(value), must: 'be "subagent"' }],
    ['delegationDepth', { required: true, ...count }],
    ['agentPreset', { required: false, ...text }],
  ])
}

function wordsFor(
  header: JsonObject,
  version: number,
  key: string,
  kind: HeaderProblem['kind'],
  member?: Member,
): string {
  const value = header[key]
  if (key === 'version' && isCount(value)) return versionMismatch(version, value)
  if (key === 'id' && value === '') return 'header id cannot name a storage path'
  if (kind === 'retired') return 'session header uses retired policy baseline fields'
  if (version >= 4) return 'corrupt session log: first line is not a session header'
  const physical = `released v${version} physical header`
  if (kind === 'extra') return `${physical} has unexpected ${version < 2 ? `member "${key}"` : `field ${key}`}`
  if (key === 'version') return 'header version is not a non-negative safe integer'
  if (kind === 'missing') return `${physical} lacks ${version < 2 ? `required member "${key}"` : key}`
  if (key === 'type') return `expected released v${version} physical Session header`
  return member
    ? `released v${version} header ${key} must ${member.must}`
    : `format v${version} header cwd must be absolute`
}

/** Everything wrong with a header of this format. Without a platform, a `cwd` of either OS passes. */
export function headerProblems(header: JsonObject, version: number, platform?: Platform): HeaderProblem[] {
  const members = membersOf(version)
  const problems: HeaderProblem[] = []
  const add = (key: string, kind: HeaderProblem['kind'], member?: Member): void => {
    problems.push({ key, kind, dshSays: wordsFor(header, version, key, kind, member) })
  }
  for (const key of RETIRED) if (key in header) add(key, 'retired')
  for (const key of Object.keys(header)) if (!members.has(key) && !RETIRED.includes(key)) add(key, 'extra')
  for (const [key, member] of members) {
    const value = header[key]
    if (value === undefined && member.required) add(key, 'missing')
    if (value !== undefined && !member.accepts(value)) add(key, 'wrong', member)
  }
  const { cwd } = header
  if (typeof cwd === 'string') {
    // Windows takes every POSIX root for absolute too.
    if (!win32.isAbsolute(cwd)) add('cwd', 'wrong')
    else if (platform === 'posix' && !posix.isAbsolute(cwd)) add('cwd', 'foreign-cwd')
  }
  return problems
}

/** What DSH's listing makes of a session's header line. */
export type Listing =
  | { status: 'listed'; header: Header }
  /** Left out of the list without an error. */
  | { status: 'hidden' | 'too-new' }
  /** Makes the whole list fail. */
  | { status: 'retired-members' | 'version-mismatch'; dshSays: string }

const versionMismatch = (named: number, stored: number): string =>
  `session generation filename identifies v${named}, but its header identifies v${stored}`

/** Judges in DSH's order. `line` comes from `readHeaderLine`, and `version` from the file's name. */
export function classifyHeaderLine(line: string | undefined, version: number, platform?: Platform): Listing {
  const header = parseLine(line ?? '')
  if (!isObject(header)) return { status: 'hidden' }
  const problems = headerProblems(header, version, platform)
  if (problems[0]?.kind === 'retired') return { status: 'retired-members', dshSays: problems[0].dshSays }
  if (!isCount(header.version)) return { status: 'hidden' }
  if (header.version !== version)
    return { status: 'version-mismatch', dshSays: versionMismatch(version, header.version) }
  if (version > CURRENT_VERSION) return { status: 'too-new' }
  return problems.length > 0 ? { status: 'hidden' } : { status: 'listed', header: header as Header }
}
