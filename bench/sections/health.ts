import assert from 'node:assert/strict'
import { appendFileSync } from 'node:fs'
import { encodeBatch } from '../../src-main/demo/write.ts'
import { createWorkbench } from '../../src-main/workbench.ts'
import { input, Scratch, type Input } from '../inputs/index.ts'
import { median, timed } from '../measure.ts'
import { row, table, time } from '../report.ts'

const APPENDS = 101

async function updateTime(original: Input): Promise<number> {
  using scratch = new Scratch()
  const { logs, events } = scratch.copy(original)
  const path = logs[0]!
  const workbench = createWorkbench({ dataFolder: scratch.path, referee: false, emit: () => undefined })
  await workbench.list(path)
  await workbench.health({ path })
  const updates: number[] = []
  const append = (seq: number): void =>
    appendFileSync(path, encodeBatch([{ type: 'todo/write', seq, time: 1, data: { todos: [] } }]))
  for (let seq = events; seq < events + APPENDS; seq++) {
    append(seq)
    updates.push(await timed(() => workbench.health({ path })))
  }
  // Only a monitor that has read the appends can see that this one repeats a seq.
  assert.equal((await workbench.health({ path }))?.faults.length, 0)
  append(events)
  assert((await workbench.health({ path }))?.faults.length)
  await workbench.close()
  return median(updates, (ms) => ms)
}

export async function measure(): Promise<void> {
  table('Input', 'Health update after an append')
  for (const name of ['small', 'tenth', 'large', 'fourfold'] as const) row(name, time(await updateTime(input(name))))
}
