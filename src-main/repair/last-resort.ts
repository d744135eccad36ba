import { asObject } from '#shared/json.ts'
import type { PlanOptions } from '#shared/plans.ts'
import { seqOf } from '../log/events.ts'
import type { Log } from '../log/log.ts'
import { Ledger } from '../rules/ledger.ts'
import type { Fault, RowRef } from '../rules/rule.ts'
import { saidIn } from './proof.ts'

/** Tried in this order, each only if the one before was not enough. */
export const UNITS = ['row', 'step', 'turn'] as const

/** Takes out the unit around each row that DSH refuses and that no rule could mend. */
export async function setAside(
  log: Log,
  isRefused: (row: RowRef) => boolean,
  unit: (typeof UNITS)[number],
  options: PlanOptions | undefined,
  cause: Fault = { code: 'unforeseen-fault' },
): Promise<Ledger> {
  const ledger = new Ledger(options)
  let members: RowRef[] = []
  let speaks = false
  let index = 0

  function endUnit(next?: RowRef): void {
    const culprit = members.find(isRefused)
    if (culprit) {
      const fault: Fault = { ...cause, risk: speaks ? 'high' : 'medium', declares: 'set-aside' }
      const mend = ledger.report(fault, culprit)
      for (const row of members) mend.remove(row)
      if (next) mend.gap(next)
    }
    members = []
    speaks = false
  }

  let inside = false
  for await (const rows of log.rows()) {
    for (const row of rows) {
      const event = asObject(row.value)
      const { origin, frame, storedSeq } = row
      const ref = { index: index++, origin, frame, seq: seqOf(event, log.header.version) ?? -1, storedSeq }
      const starts = event.type === `${unit}/start`
      if (!inside || starts) endUnit(ref)
      inside = starts || (inside && event.type !== `${unit}/end`)
      members.push(ref)
      speaks ||= saidIn(row).length > 0
    }
  }
  endUnit()
  return ledger
}
