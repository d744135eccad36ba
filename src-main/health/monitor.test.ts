import fs from 'node:fs'
import { syncBuiltinESMExports } from 'node:module'
import { join } from 'node:path'
import { describe, expect, it, onTestFinished, vi } from 'vitest'
import type { JsonObject } from '#shared/json.ts'
import * as faults from '../demo/faults/rows.ts'
import { generateSession, type GeneratedSession, type SessionOptions } from '../demo/generate.ts'
import { strugglingTurn } from '../demo/script.ts'
import { encodeBatch, encodeFrames, encodeLog, logPath, writeOldFile, writeSession } from '../demo/write.ts'
import { scratchFolder } from '../log/testing.ts'
import { fileIdentity } from '../store/files.ts'
import { createWorkbench } from '../workbench.ts'
import { Monitor } from './monitor.ts'

const NOW = Date.UTC(2026, 10, 2, 1, 40)
const make = (options: Partial<SessionOptions> = {}) => generateSession({ seed: 4, version: 4, turns: 3, ...options })

/** A log that starts as its header and grows under a monitor. */
async function live(session: GeneratedSession, compressed = true) {
  const [header, ...frames] = encodeFrames(session, compressed)
  const path = await writeOldFile(logPath(scratchFolder(), session, compressed), header!)
  const monitor = new Monitor(path)
  const update = () => monitor.update({}, NOW)
  const append = (...parts: Buffer[]) => (fs.appendFileSync(path, Buffer.concat(parts)), update())
  await update()
  return { path, frames, update, append }
}

describe('a growing log', () => {
  it.each([0, 1, 2, 3, 4].flatMap((version) => [true, false].map((compressed) => [version as 0, compressed] as const)))(
    'v%i (compressed: %s) raises no false alarm wherever a write stops, and ends as one reading would',
    async (version, compressed) => {
      const session = make({ version, compactEvery: 2, ptc: true, retry: true, script: [strugglingTurn('zh-CN')] })
      const { path, frames, append, update } = await live(session, compressed)
      const body = Buffer.concat(frames)
      for (let at = 0; at < body.length; at += 457) {
        expect(await append(body.subarray(at, at + 457))).toMatchObject({
          faults: [],
          incomplete: [],
          reread: undefined,
        })
      }
      const health = await update()
      expect(health.alerts).toMatchObject([{ tool: 'bash', count: 4 }])
      expect(health).toEqual(await new Monitor(path).update({}, NOW))
    },
  )

  it.each<[string, faults.RowFault, (row: JsonObject, rows: JsonObject[]) => boolean]>([
    ['tool-call-unanswered', faults.loseToolResult, (row) => row.type === 'todo/write'],
    ['unknown-event-type', faults.addPluginEvent, (row) => row.type === 'word-count/state'],
    ['seq-duplicate-rows', faults.repeatBatch, (row, rows) => rows.find(({ seq }) => seq === row.seq) !== row],
  ])('tells of %s with the append that brings it', async (code, damage, isFault) => {
    const session = make()
    damage(session)
    const { frames, append } = await live(session)
    const fatal = session.batches.findIndex((batch) => batch.some((row) => isFault(row, session.rows)))
    expect(await append(...frames.slice(0, fatal))).toMatchObject({ faults: [], opens: true })
    expect(await append(frames[fatal]!)).toMatchObject({ faults: [{ code }], opens: false })
  })

  it('tells of a fault that only the end of the log brings out', async () => {
    const session = make({ compactEvery: 2 })
    Object.assign(
      session.rows.find((row) => row.type === 'compaction/end')!,
      { type: 'todo/write', data: { todos: [] } },
    )
    const { frames, append } = await live(session)
    expect(await append(...frames)).toMatchObject({ faults: [{ code: 'compaction-bracket-invalid' }], opens: false })
  })

  it('marks the record incomplete at a bad frame, and reads on', async () => {
    const { frames, append } = await live(make())
    await append(...frames.slice(0, 5))
    expect(await append(Buffer.alloc(64, 'garbage'))).toMatchObject({ incomplete: ['bad-frame'], opens: false })
    expect((await append(...frames.slice(5))).chart).toHaveLength(9)
  })

  it('does not wait for ever on a torn frame that others follow', async () => {
    const { frames, append } = await live(make())
    const health = await append(...frames.slice(0, -2), frames.at(-2)!.subarray(0, 12), frames.at(-1)!)
    expect(health.incomplete).toContain('bad-frame')
  })

  it('goes on when DSH cuts off a torn frame and appends anew', async () => {
    const { path, frames, append } = await live(make())
    await append(...frames.slice(0, 5))
    const whole = fs.statSync(path).size
    await append(frames[5]!.subarray(0, 30))
    fs.truncateSync(path, whole)
    expect(await append(...frames.slice(5))).toMatchObject({ incomplete: [], faults: [], reread: undefined })
  })

  it('reads no more for an append to a large log than to a smaller one', async () => {
    async function bytesRead(megabytes: number) {
      const session = make()
      const padding = {
        type: 'todo/write',
        time: 0,
        data: { todos: [{ content: 'x'.repeat(2 ** 20), status: 'pending' }] },
      }
      const rows = Array.from({ length: megabytes + 1 }, (_, at) => ({ ...padding, seq: session.rows.length + at }))
      const { frames, append } = await live(session, false)
      await append(...frames, encodeBatch(rows.slice(0, -1), false))
      const reads = vi.spyOn(fs, 'readSync')
      syncBuiltinESMExports()
      await append(encodeBatch([{ ...rows.at(-1), data: { todos: [] } }], false))
      const total = reads.mock.results.reduce((sum, { value }) => sum + value, 0)
      reads.mockRestore()
      syncBuiltinESMExports()
      return total
    }
    const small = await bytesRead(2)
    expect(small).toBeGreaterThan(0)
    expect(await bytesRead(16)).toBeLessThan(small * 1.01)
  })
})

describe('a log that changes otherwise', () => {
  const titled = (title: string, turns = 3) => encodeLog(make({ title, turns }), false)

  it.each<[string, string, (path: string) => void]>([
    ['replaced', 'New', (path) => (fs.writeFileSync(`${path}.tmp`, titled('New')), fs.renameSync(`${path}.tmp`, path))],
    ['shortened', 'New', (path) => fs.writeFileSync(path, titled('New', 1))],
    ['rewritten', 'New', (path) => (fs.writeFileSync(path, titled('New')), fs.utimesSync(path, 5, 5))],
    ['rewritten', 'New', (path) => fs.writeFileSync(path, titled('New', 4))],
  ])('is read again when %s', async (reread, title, change) => {
    const { path, frames, append, update } = await live(make({ title: 'Old' }), false)
    await append(...frames)
    change(path)
    expect(await update()).toMatchObject({ reread, title, incomplete: [] })
  })

  it('is not read again when only touched', async () => {
    const { path, update } = await live(make())
    fs.utimesSync(path, 5, 5)
    expect((await update()).reread).toBeUndefined()
  })

  it('fails clearly while it is gone, and recovers', async () => {
    const { path, update } = await live(make())
    fs.renameSync(path, `${path}.away`)
    await expect(update()).rejects.toMatchObject({ failure: { code: 'unreadable' } })
    fs.renameSync(`${path}.away`, path)
    expect(await update()).toMatchObject({ occupancy: { state: 'waiting' } })
  })
})

it('follows the most recent session from a worker, tells of a new fault once, and writes nothing', async () => {
  const scratch = scratchFolder()
  const root = join(scratch, 'home', 'sessions')
  const older = await writeSession(root, make({ id: 'older' }))
  const session = make({ id: 'newer' })
  const path = await writeOldFile(logPath(root, session), encodeLog(session), Date.now() - 60_000)
  const emit = vi.fn()
  const workbench = createWorkbench({ dataFolder: join(scratch, 'data'), referee: false, blocking: true, emit })
  onTestFinished(() => workbench.close())
  /** Any write, rename, new file or change of mode shows in an identity, a folder's included. */
  const audit = () =>
    ['.', ...fs.readdirSync(join(scratch, 'home'), { recursive: true })].map((name) => [
      name,
      fileIdentity(join(scratch, 'home', String(name))),
    ])

  expect(await workbench.health({})).toBeNull()
  const untouched = audit()
  await workbench.list(root)
  expect(await workbench.health({})).toMatchObject({ id: 'newer', faults: [] })
  expect(await workbench.health({ path: older })).toMatchObject({ id: 'older' })
  expect(audit()).toEqual(untouched)

  fs.appendFileSync(path, encodeBatch([{ type: 'plugin/state', seq: session.rows.length, time: 0, data: {} }]))
  const appended = audit()
  await workbench.health({})
  await workbench.health({})
  expect(emit.mock.calls.filter(([name]) => name === 'healthFault')).toMatchObject([
    ['healthFault', { id: 'newer', opens: false }],
  ])
  expect(audit()).toEqual(appended)
})
