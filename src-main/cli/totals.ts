import type { Finding } from '#shared/findings.ts'
import { VERDICTS, needsRepair, type Location, type Session, type Verdict } from '#shared/sessions.ts'
import type { Cli } from './cli.ts'
import { EXIT, type ExitCode } from './command.ts'
import { styled, type Line, type Span } from './terminal.ts'
import { verdictWords } from './words.ts'

/** What `scan`, `diagnose` and `verify` found. */
export interface Survey<Item extends Session = Session> {
  locations: Location[]
  store: { findings: Finding[] }
  totals: Partial<Record<Verdict, number>>
  sessions: Item[]
}

const summary = {
  en: 'Sessions checked: {count} ({totals}). Nothing was changed.',
  'zh-CN': '已检查 {count} 个会话（{totals}），未改动任何文件。',
}

/** Diagnoses the named sessions, or the whole root. */
export async function survey<Item extends Session>(
  cli: Cli,
  names: string[],
  diagnose: (paths: string[]) => Promise<Item[]>,
): Promise<Survey<Item>> {
  const found: Survey<Item> = { locations: [], store: { findings: [] }, totals: {}, sessions: [] }
  for await (const { listing, entries, whole } of cli.select(names)) {
    found.locations.push(listing.location)
    const sessions = await diagnose(entries.map((entry) => entry.path))
    found.sessions = found.sessions.concat(sessions)
    // One file elsewhere in the store can keep DSH from opening a sound session.
    const blocked = sessions.some(({ opens, failure, verdict }) => opens === false && !failure && !needsRepair(verdict))
    if (whole || blocked) found.store.findings.push(...listing.storeFindings)
  }
  for (const { verdict } of found.sessions) found.totals[verdict] = (found.totals[verdict] ?? 0) + 1
  return found
}

export function exitCodeOf({ sessions, store }: Survey): ExitCode {
  if (sessions.some((session) => needsRepair(session.verdict))) return EXIT.needsRepair
  if (store.findings.some((finding) => finding.severity === 'error')) return EXIT.needsRepair
  return sessions.length && sessions.every((session) => session.verdict === 'unknown') ? EXIT.failed : EXIT.healthy
}

export function verdictSpan(cli: Cli, verdict: Verdict): Span {
  const healthy = verdict === 'ok' || verdict === 'unmigrated'
  return styled(healthy ? 'green' : needsRepair(verdict) ? 'red' : 'yellow', cli.text(verdictWords[verdict]))
}

export function totalsLine(cli: Cli, { sessions, totals }: Survey): Line {
  const parts = VERDICTS.filter((verdict) => totals[verdict]).map((v) => `${cli.text(verdictWords[v])} ${totals[v]}`)
  return cli.text(summary, { count: sessions.length, totals: parts.join(cli.text({ en: ', ', 'zh-CN': '，' })) || '–' })
}
