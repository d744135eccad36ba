import type { ExportFormat } from '#shared/exports.ts'
import type { Log } from '../log/log.ts'
import { openStored } from '../log/stored.ts'
import { judgeHeader } from '../rules/header.ts'
import { renderDocument } from './document.ts'
import { exactJsonl, redactedJsonl } from './jsonl.ts'
import { markdown } from './markdown.ts'
import type { Redactor } from './redact.ts'
import { bugReport, type ReportJob } from './report.ts'

export interface ExportJob extends ReportJob {
  format: ExportFormat
}

/** Streams the export of a log as it is stored, past any damage. Without a redactor nothing is taken out. */
export async function* exportLog(job: ExportJob, redactor: Redactor | undefined): AsyncGenerator<string | Buffer> {
  const { path, surroundings, format, language } = job
  if (format === 'report') {
    yield await bugReport(job)
    return
  }
  const file = await openStored(path)
  const { header } = await judgeHeader(file, surroundings)
  const log: Log = { header, rows: () => file.rows() }
  if (format !== 'jsonl')
    yield* renderDocument(log, format === 'md' ? markdown : (await import('./html.ts')).html, language, redactor)
  else if (redactor) yield* redactedJsonl(log, file.head.value, redactor)
  else yield* exactJsonl(log, file.head.line ?? JSON.stringify(header))
}
