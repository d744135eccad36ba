import type { Receipt } from '#shared/plans.ts'
import { findingText, t } from '../i18n.ts'

export const receiptName = ({ title, sessionId }: Receipt): string => title || sessionId || t('start.kind.root')

export const repairedTitles = ({ findings }: Receipt): string[] => [
  ...new Set(findings.map((finding) => findingText(finding).title)),
]

export const totalSize = (receipts: Receipt[]): number => receipts.reduce((sum, { backupSize }) => sum + backupSize, 0)
