import type { UndoOutcome } from '#shared/plans.ts'
import { deleteBackups } from '../../store/receipts.ts'
import { undo } from '../../store/undo.ts'

export const undoRepairs = (input: {
  dataFolder: string
  receiptIds: string[]
  force: boolean
}): Promise<UndoOutcome[]> => undo(input.dataFolder, input.receiptIds, input.force)

export const forget = (input: { dataFolder: string; receiptIds: string[] }): Promise<void> =>
  deleteBackups(input.dataFolder, input.receiptIds)
