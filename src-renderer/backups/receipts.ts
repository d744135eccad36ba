import type { Receipt } from '#shared/plans.ts'
import { findingText, t } from '../i18n.ts'
import { useLibrary } from '../sessions/library.ts'

export const receiptName = ({ title, path, sessionId }: Receipt): string =>
  title || useLibrary().diagnosed(path)?.title || sessionId || t('start.kind.root')

export const repairedTitles = ({ findings }: Receipt): string[] => [
  ...new Set(findings.map((finding) => findingText(finding).title)),
]

export const totalSize = (receipts: Receipt[]): number => receipts.reduce((sum, { backupSize }) => sum + backupSize, 0)
