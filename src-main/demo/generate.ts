import type { JsonObject } from '#shared/json.ts'
import type { Language } from '#shared/language.ts'
import type { FormatVersion, Header } from '../log/log.ts'
import { Random } from './random.ts'
import { Recorder } from './recorder.ts'
import { inventCodeRun, inventTurn, SUMMARY, type TurnScript } from './script.ts'

export interface SessionOptions {
  seed: number
  version: FormatVersion
  /** How many turns to invent. Each has three steps: two parallel calls, one call, and the answer. */
  turns: number
  /** Turns that follow the invented ones. */
  script?: TurnScript[]
  id?: string
  cwd?: string
  title?: string
  createdAt?: number
  /** By default, English for even seeds and Chinese for odd ones. */
  language?: Language
  contextWindow?: number
  /** The lines of each file that is read; it sets the size of a turn. */
  outputLines?: number
  /** A compaction follows every so many turns, but never the last. */
  compactEvery?: number
  /** The second step of each invented turn also runs code that makes two sub-calls. */
  ptc?: boolean
  /** The first request of each invented turn is tried twice. */
  retry?: boolean
  /** Makes it a subagent of this session. */
  parentId?: string
  /** Subagents to enter in the catalog, which logs have from v3. */
  children?: Header[]
}

/** A header and the batches that DSH would append, one frame each. */
export interface SessionStream {
  header: Header
  batches: Iterable<JsonObject[]>
}

export interface GeneratedSession extends SessionStream {
  batches: JsonObject[][]
  /** The same objects as in `batches`. */
  rows: JsonObject[]
}

const CREATED_AT = Date.UTC(2026, 10, 2, 1, 30)

/** A valid session, made turn by turn as it is read, so that it can be of any size. It can be read once. */
export function streamSession(options: SessionOptions): SessionStream {
  const { seed, version, parentId } = options
  const random = new Random(seed)
  const ownId = `session-${random.uuid()}`
  const header: Header = {
    type: 'session',
    version,
    id: options.id ?? ownId,
    createdAt: options.createdAt ?? CREATED_AT,
    cwd: options.cwd ?? (process.platform === 'win32' ? 'C:\\srv\\demo' : '/srv/demo'),
    ...(version >= 2 && { isSeeded: false }),
    ...(parentId !== undefined && { parentSession: parentId, origin: 'subagent' }),
    delegationDepth: parentId === undefined ? 0 : 1,
  }
  return { header, batches: record(options, header, random) }
}

export function generateSession(options: SessionOptions): GeneratedSession {
  const { header, batches: stream } = streamSession(options)
  const batches = [...stream]
  return { header, batches, rows: batches.flat() }
}

function* record(options: SessionOptions, header: Header, random: Random): Generator<JsonObject[]> {
  const { version, turns, title, script = [], contextWindow = 128_000, compactEvery = Infinity } = options
  const language = options.language ?? (options.seed % 2 === 0 ? 'en' : 'zh-CN')
  const recorder = new Recorder({ version, createdAt: header.createdAt, contextWindow, title }, random)
  const invent = (): TurnScript => {
    const turn = inventTurn(random, language, options.outputLines ?? 8)
    turn.steps[0]!.retried = options.retry
    if (options.ptc) turn.steps[1]!.calls!.push(inventCodeRun(random))
    return turn
  }
  if (header.origin) recorder.event('subagent/descriptor', { version: 3, mode: 'one-shot', provider: 'spawn' })
  recorder.event('permission/preset', { preset: 'workspace-write' })
  for (let done = 0; done < turns + script.length; done++) {
    if (done > 0 && done % compactEvery === 0) recorder.compact(SUMMARY[language])
    recorder.turn(script[done - turns] ?? invent())
    yield* recorder.take()
  }
  for (const child of version >= 3 ? (options.children ?? []) : [])
    recorder.event('subagent/catalog', {
      version: 0,
      childId: child.id,
      childCreatedAt: child.createdAt,
      mode: 'one-shot',
    })
  yield* recorder.take()
}
