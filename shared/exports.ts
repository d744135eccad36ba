/** `report` is the bug report: findings and structure, with no conversation. */
export const EXPORT_FORMATS = ['md', 'html', 'jsonl', 'report'] as const
export type ExportFormat = (typeof EXPORT_FORMATS)[number]

export interface SavedExport {
  path: string
  bytes: number
  /** How many places were redacted. */
  redactions: number
}
