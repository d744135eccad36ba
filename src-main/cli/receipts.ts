import { resolve } from 'node:path'
import { WorkbenchError } from '#shared/failures/index.ts'
import type { Receipt } from '#shared/plans.ts'
import { isWithin, realPath } from '../store/files.ts'
import { isPath, matchId, type Cli } from './cli.ts'

/** The repairs made in a folder or file, however its path is spelt. */
export function receiptsUnder(receipts: Receipt[], path: string): Receipt[] {
  const folder = realPath(resolve(path))
  const inside = (place: string | undefined): boolean => place !== undefined && isWithin(folder, realPath(place))
  return receipts.filter((receipt) => inside(receipt.root) || inside(receipt.path))
}

/** The repairs that a receipt's id, a path, or the id of a session in the chosen root stands for, newest first. */
export function receiptsNamed(cli: Cli, receipts: Receipt[], name: string): Receipt[] {
  const byId = receipts.filter((receipt) => receipt.id === name)
  if (byId.length) return byId
  const found = isPath(name)
    ? receiptsUnder(receipts, name)
    : matchId(receiptsUnder(receipts, cli.root), name, (receipt) => receipt.sessionId ?? '')
  if (!found.length) throw new WorkbenchError('nothing-to-undo', { name, path: cli.root })
  return found
}

/** The last repair that still stands. It may have had two parts: the session's place in the store, and its log. */
export function lastRepair(cli: Cli, receipts: Receipt[], name: string): Receipt[] {
  const applied = receipts.filter(({ state }) => state === 'applied')
  const named = receiptsNamed(cli, applied, name)
  return named.filter(({ batchId }) => batchId === named[0]!.batchId)
}
