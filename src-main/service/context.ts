import type { Referee } from '../referee/protocol.ts'
import type { Run } from '../worker/pool.ts'
import type { Tasks } from '../worker/tasks.ts'
import type { Emit } from './host.ts'

/** What the parts of the workbench share. */
export interface Context {
  dataFolder: string
  emit: Emit
  run: Run<Tasks>
  /** For a task that needs no engine: a front that may block runs it without starting a worker. */
  runLight: Run<Tasks>
  /** How many tasks to run side by side. */
  lanes: number
  /** Rejects when the chosen install cannot be asked. */
  referee(): Promise<Referee | undefined>
}

/** Works through a queue in several lanes. The work may put items back. */
export async function drain<Item>(queue: Item[], lanes: number, work: (item: Item) => Promise<void>): Promise<void> {
  const lane = async (): Promise<void> => {
    for (let item = queue.shift(); item !== undefined; item = queue.shift()) await work(item)
  }
  await Promise.all(Array.from({ length: lanes }, lane))
}
