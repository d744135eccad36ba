import { catalogue } from '#shared/catalogue/index.ts'
import type { Finding, Place } from '#shared/findings.ts'
import { asObject, formatPath, isCount } from '#shared/json.ts'
import type { Language, Translated } from '#shared/language.ts'
import manifest from '../../package.json' with { type: 'json' }
import { seqOf } from '../log/events.ts'
import type { Row } from '../log/log.ts'
import { openStored, type StoredFile } from '../log/stored.ts'
import { diagnoseLog } from '../repair/plan.ts'
import type { Surroundings } from '../rules/rule.ts'
import { withStoreFindings, type StoredSession } from '../store/session.ts'
import { Redactor } from './redact.ts'

export interface ReportJob {
  path: string
  surroundings: Surroundings
  language: Language
  /** Adds the faults of the store that concern the session. */
  stored?: StoredSession
}

const PLACES_SHOWN = 5
const ROWS_AROUND = 4
const MAX_TYPES = 100

const HEADINGS: Translated<[title: string, promise: string, findings: string, none: string, types: string]> = {
  en: [
    'DSH session report',
    'It holds no conversation text, title, session id or path.',
    'Findings',
    'None.',
    'Rows by type',
  ],
  'zh-CN': ['DSH 会话问题报告', '不含任何对话内容、标题、会话 ID 或路径。', '发现的问题', '无。', '各类型的行数'],
}

/** Only what looks like the name of a type, member or plugin gets in; a damaged log can hold anything there. */
const identifier = (value: unknown): string =>
  typeof value === 'string' && /^[@a-z][\w@:./-]{0,63}$/i.test(value) ? new Redactor().text(value) : '?'

/** `name=value` for each value that is there. */
const pairs = (values: Record<string, string | number | boolean | null | undefined>): string =>
  Object.entries(values)
    .flatMap(([name, value]) => (value === undefined ? [] : `${name}=${String(value)}`))
    .join(' ')

function describePlace({ frame, row, seq, bytes, path }: Place): string {
  const member = path && formatPath(path.map((key) => (typeof key === 'number' ? key : identifier(key))))
  return pairs({ frame, row, seq, bytes: bytes?.join('-'), member })
}

function describeRow({ origin, value, raw }: Row): string {
  const event = asObject(value)
  const [turn, step] = ['turn', 'step']
    .map((key) => asObject(event.data)[key])
    .map((count) => (isCount(count) ? count : undefined))
  return pairs({ row: origin, type: identifier(event.type), seq: seqOf(event, 0), turn, step, bytes: raw?.length })
}

const firstRow = ({ places }: Finding): number | undefined => places[0]?.row

/** Counts the rows of each type, and describes those around the first place of each finding. */
async function outline(
  file: StoredFile,
  findings: Finding[],
): Promise<{ types: Map<string, number>; rows: Map<number, string> }> {
  const centres = findings.flatMap((finding) => firstRow(finding) ?? [])
  const wanted = new Set(
    centres.flatMap((row) => Array.from({ length: 2 * ROWS_AROUND + 1 }, (_, at) => row - ROWS_AROUND + at)),
  )
  const types = new Map<unknown, number>()
  const rows = new Map<number, string>()
  for await (const batch of file.rows()) {
    for (const row of batch) {
      const { type } = asObject(row.value)
      const key = types.has(type) || types.size < MAX_TYPES ? type : undefined
      types.set(key, (types.get(key) ?? 0) + 1)
      if (wanted.has(row.origin)) rows.set(row.origin, describeRow(row))
    }
  }
  const named = new Map<string, number>()
  for (const [type, count] of types) named.set(identifier(type), (named.get(identifier(type)) ?? 0) + count)
  return { types: named, rows }
}

const block = (lines: string[]): string => ['```', ...lines, '```'].join('\n')

/** A finding's parameters and DSH's full message can quote the log, so only the message's constant parts are given. */
function describeFinding(finding: Finding, rows: Map<number, string>, language: Language): string {
  const { code, severity, risk, count, culprit, dshSays, places } = finding
  const entry = catalogue[code]
  const centre = firstRow(finding) ?? -Infinity
  const nearby = [...rows].filter(([row]) => Math.abs(row - centre) <= ROWS_AROUND)
  return `### ${entry[language].title}\n\n${block([
    pairs({ code, severity, risk, count, culprit: culprit && identifier(culprit) }),
    ...entry.dshSays.filter((fragment) => dshSays?.includes(fragment)).map((fragment) => `DSH: ${fragment}`),
    ...places
      .slice(0, PLACES_SHOWN)
      .map(describePlace)
      .filter(Boolean)
      .map((place) => `at ${place}`),
    ...nearby.map(([row, line]) => `${row === centre ? '>' : ' '} ${line}`),
  ])}`
}

/** Findings and structure as Markdown, for a log in any state. It is built from names and numbers alone. */
export async function bugReport({ path, surroundings, language, stored }: ReportJob): Promise<string> {
  const [title, promise, findingsHeading, none, typesHeading] = HEADINGS[language]
  const diagnosis = await diagnoseLog(path, surroundings)
  const session = stored ? withStoreFindings(stored, diagnosis) : diagnosis
  const { verdict, opens, findings, failure, judge, events, turns } = session
  const verdictLines = [
    pairs({ workbench: manifest.version, platform: process.platform, judge: judge.by, dsh: judge.dshVersion }),
    pairs({ verdict, opens, blockedByStore: stored?.blocked || undefined, failure: failure?.code }),
  ]
  // What stopped the diagnosis would stop a second reading too.
  if (failure?.code === 'unreadable' || failure?.code === 'past-limit') return `# ${title}\n\n${block(verdictLines)}\n`
  const file = await openStored(path)
  const { types, rows } = await outline(file, findings)
  const header = asObject(file.head.value)
  const summary = [
    ...verdictLines,
    pairs({ format: isCount(header.version) ? header.version : '?', compressed: file.framed, bytes: file.size }),
    pairs({ frames: file.frames.count, rows: file.survey?.rows, events, turns }),
    pairs({ header: Object.keys(header).slice(0, MAX_TYPES).map(identifier).join(',') }),
  ]
  const sections = [
    `# ${title}\n\n${promise}\n\n${block(summary)}`,
    `## ${findingsHeading}`,
    ...(findings.length > 0 ? findings.map((finding) => describeFinding(finding, rows, language)) : [none]),
    `## ${typesHeading}`,
    block([...types].sort((a, b) => b[1] - a[1]).map(([type, count]) => `${String(count).padStart(8)} ${type}`)),
  ]
  return `${sections.join('\n\n')}\n`
}
