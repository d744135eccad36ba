import { z } from 'zod'
import { WorkbenchError } from '#shared/failures/index.ts'
import type { Receipt, RepairOutcome } from '#shared/plans.ts'
import { explained, findingBriefs } from './briefs.ts'
import { defineTool, sessionId, type Store } from './tool.ts'

const DRY_RUN = 'This was a dry run. Call again with apply: true to carry it out.'
const RESTART = 'The user must quit DSH fully and start it again to see the change.'

const receiptBrief = ({ time, risk, findings, rewrite, pending }: Receipt): object => ({
  time: new Date(time).toISOString(),
  risk,
  repaired: [...new Set(findings.map(({ code }) => code))],
  changes: rewrite?.changes,
  proof: rewrite?.proof,
  waitsUntilDshStops: pending,
})

function outcomeBrief(outcome: RepairOutcome): object {
  const { status } = outcome
  if (outcome.status === 'repaired')
    return { status, ...receiptBrief(outcome.receipt), verdict: outcome.after?.verdict }
  return { status, reason: 'reason' in outcome ? explained(outcome.reason) : undefined }
}

async function repairSession(store: Store, id: string, apply: boolean): Promise<object> {
  const { workbench } = store
  const { path } = await store.session(id)
  const { planId, findings, repairs, risk, publishable, changes, blockedBy } = await workbench.preview({
    path,
    options: {},
  })
  if (apply && risk === 'high') throw new WorkbenchError('mcp-high-risk')
  if (apply && risk) {
    const { outcomes } = await workbench.apply({ planId, maxRisk: 'medium' })
    const applied = outcomes.some(({ status }) => status === 'repaired')
    return { applied, outcomes: outcomes.map(outcomeBrief), note: applied ? RESTART : undefined }
  }
  const listed = findingBriefs(findings.filter((each) => each.severity === 'error' || repairs.includes(each.id)))
  if (!risk) return { applied: false, ...listed, note: 'There is nothing that a repair would change.' }
  // A log that is only moved, such as an empty one, may have no plan of its own.
  const diff = await workbench.host.run('planDiff', workbench.host.session(path)).catch(() => undefined)
  const obstacle = risk === 'high' ? explained({ code: 'mcp-high-risk', params: {} }) : explained(blockedBy)
  return { applied: false, risk, publishable, ...listed, changes, diff, note: obstacle ?? DRY_RUN }
}

async function rollBack(store: Store, id: string, apply: boolean): Promise<object> {
  const receipts = await store.lastRepair(id)
  if (!apply) return { applied: false, wouldUndo: receipts.map(receiptBrief), note: DRY_RUN }
  const undone = await store.workbench.undo({ receiptIds: receipts.map((receipt) => receipt.id), force: false })
  const applied = undone.some(({ status }) => status === 'restored')
  const outcomes = undone.map((each) => ({
    status: each.status,
    reason: 'reason' in each ? explained(each.reason) : undefined,
  }))
  return { applied, outcomes, note: applied ? RESTART : undefined }
}

export const repair = defineTool({
  name: 'session_repair',
  description:
    'Repairs one session after backing it up, or undoes its last repair. Without apply: true it only shows the plan and the first rows of the diff; show that to the user first. It never sets conversation aside, and cannot change a session that DSH has open.',
  input: {
    id: sessionId,
    action: z.enum(['repair', 'rollback']).default('repair').describe('Default "repair".'),
    apply: z.boolean().default(false).describe('True to write. Default false.'),
  },
  writes: true,
  run: (store, { id, action, apply }) => (action === 'repair' ? repairSession : rollBack)(store, id, apply),
})
