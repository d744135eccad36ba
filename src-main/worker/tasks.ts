import type { DshHome } from '#shared/sessions.ts'
import type { CallContext, Method } from './protocol.ts'

/** Loads a task's module at its first call, so that a worker pays only for what it runs. */
function lazy<Input, Output, Update = never>(
  load: () => Promise<(input: Input, context: CallContext<Update>) => Output>,
): (input: Input, context: CallContext<Update>) => Promise<Awaited<Output>> {
  return async (input, context): Promise<Awaited<Output>> => await (await load())(input, context)
}

/** The stateless work that the pool runs. */
export const tasks = {
  async loadChecker(): Promise<void> {
    await import('../service/tasks/diagnose.ts')
  },
  survey: lazy(async () => (await import('../service/tasks/survey.ts')).survey),
  diagnose: lazy(async () => (await import('../service/tasks/diagnose.ts')).diagnose),
  plan: lazy(async () => (await import('../service/tasks/repair.ts')).plan),
  planStore: lazy(async () => (await import('../service/tasks/repair.ts')).planStore),
  repair: lazy(async () => (await import('../service/tasks/repair.ts')).repair),
  repairStore: lazy(async () => (await import('../service/tasks/repair.ts')).repairWholeStore),
  receipts: lazy(async () => (await import('../service/tasks/receipts.ts')).confirmedReceipts),
  undo: lazy(async () => (await import('../service/tasks/backups.ts')).undoRepairs),
  deleteBackups: lazy(async () => (await import('../service/tasks/backups.ts')).forget),
  exportQuarantine: lazy(async () => (await import('../export/quarantine.ts')).exportQuarantine),
  recover: lazy(async () => (await import('../store/recover.ts')).recover),
  findHomes: lazy<void, Promise<DshHome[]>>(async () => (await import('../store/homes.ts')).findHomes),
  findReferees: lazy(async () => (await import('../referee/choose.ts')).findReferees),
  chooseReferee: lazy(async () => (await import('../referee/choose.ts')).chooseReferee),
  pinRefusal: lazy(async () => (await import('../referee/pin.ts')).pinRefusal),
  consult: lazy(async () => (await import('../referee/hooks.ts')).consult),
  writeDemo: lazy(async () => (await import('../service/tasks/demo.ts')).ensureDemo),

  exportToFile: lazy(async () => (await import('../export/save.ts')).exportToFile),
  bugReport: lazy(async () => (await import('../export/report.ts')).bugReport),
  excerpt: lazy(async () => (await import('../export/excerpt.ts')).excerpt),
  planDiff: lazy(async () => (await import('../export/plan-diff.ts')).planDiff),
  weigh: lazy(async () => (await import('../transform/weigh.ts')).weigh),
  names: lazy(async () => (await import('../transform/names.ts')).namesIn),
  checkRepack: lazy(async () => (await import('../transform/repack/check.ts')).checkRepack),
  saveRepacked: lazy(async () => (await import('../transform/repack/check.ts')).saveRepacked),
} satisfies Record<string, Method>

export type Tasks = typeof tasks
