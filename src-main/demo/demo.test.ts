import fs from 'node:fs'
import { dirname, join } from 'node:path'
import { beforeEach, describe, expect, it, onTestFinished, vi } from 'vitest'
import { families } from '#shared/catalogue/index.ts'
import { scratchFolder } from '../log/testing.ts'
import { isLocked } from '../store/lock.ts'
import { createWorkbench } from '../workbench.ts'
import { buildScenario } from './build.ts'
import { generateSession } from './generate.ts'
import { foldersOf, writeDemo, writeDemoSessions } from './home.ts'
import { markerFile } from './marker.ts'
import { removeDemo } from './remove.ts'
import { SCENARIOS } from './scenarios.ts'
import { encodeBatch, writeOldFile, writeSession } from './write.ts'

vi.mock('../store/lock.ts', { spy: true })

let scratch: string
let root: string

beforeEach(() => {
  scratch = scratchFolder()
  root = join(scratch, 'demo', 'sessions')
  for (const name of ['HOME', 'USERPROFILE']) vi.stubEnv(name, join(scratch, 'user'))
  for (const name of ['DSH_HOME', 'DSH_SESSION_ROOT']) vi.stubEnv(name, undefined)
  return () => void vi.unstubAllEnvs()
})

const tree = (folder: string) => fs.readdirSync(folder, { recursive: true }).sort()

it('shows what each scenario is meant to, repairs all of it, and can then be removed', async () => {
  await writeDemo(dirname(root))
  const workbench = createWorkbench({
    dataFolder: join(scratch, 'data'),
    referee: false,
    blocking: true,
    emit: () => {},
  })
  onTestFinished(() => workbench.close())
  const diagnoseAll = async () => workbench.diagnoseAll((await workbench.list(root)).entries.map((entry) => entry.path))
  const sessions = await diagnoseAll()
  const logs = Object.keys(SCENARIOS).flatMap((name) => buildScenario(name, Date.now(), {}))
  expect(sessions).toHaveLength(logs.length)
  for (const { header, scenario } of logs) {
    const { findings, title } = sessions.find((session) => session.id === header.id)!
    expect.soft(findings.map((finding) => finding.code).sort(), scenario.title.en).toEqual(scenario.shows.toSorted())
    expect.soft(Object.values(scenario.title)).toContain(title)
  }
  const shown = logs.flatMap((log) => log.scenario.shows)
  const { transform: _asked, referee: _outside, ...faultFamilies } = families
  for (const [name, family] of Object.entries(faultFamilies))
    expect(
      shown.some((code) => code in family),
      name,
    ).toBe(true)
  expect(new Set(sessions.map((session) => session.risk))).toEqual(new Set([undefined, 'low', 'medium', 'high']))

  const { alerts, ended, occupancy, compactions } = (await workbench.health({}))!
  expect(alerts.map((alert) => alert.kind)).toEqual(['failures', 'long-task'])
  expect([ended.length, compactions.length]).toEqual([1, 1])
  expect(occupancy).toMatchObject({ ratio: expect.toSatisfy((ratio: number) => ratio >= 0.5 && ratio < 0.8) })

  const broken = sessions.filter((session) => session.verdict === 'repairable').map((session) => session.path)
  const { outcomes } = await workbench.applyAll({ paths: [root, ...broken], maxRisk: 'high' })
  expect(outcomes.filter((outcome) => outcome.status !== 'repaired')).toEqual([])
  expect(new Set((await diagnoseAll()).map((session) => session.verdict))).toEqual(new Set(['ok', 'unmigrated']))

  expect((await removeDemo(root, {})).kept).toEqual([])
  expect(tree(dirname(root))).toEqual([])
})

describe('writing', () => {
  it('takes an id and a project folder, and writes nothing twice', async () => {
    const options = { scenario: 'pile-up', id: '我的 demo', cwd: join(scratch, '项目') }
    const [entry] = await writeDemoSessions(root, options)
    expect(entry).toMatchObject(options)
    expect(await writeDemoSessions(root, options)).toEqual([entry])
    await expect(writeDemoSessions(root, { ...options, scenario: 'healthy' })).rejects.toMatchObject({
      failure: { code: 'demo-id-taken' },
    })
  })

  it('refuses a real store however its path is spelt', async () => {
    const real = join(scratch, 'real', 'sessions')
    const project = dirname(dirname(await writeSession(real, generateSession({ seed: 1, version: 4, turns: 1 }))))
    fs.symlinkSync(real, join(scratch, 'link'), 'junction')
    fs.mkdirSync(join(scratch, 'unused', 'profiles'), { recursive: true })
    fs.mkdirSync(join(scratch, 'user'))
    fs.symlinkSync(join(scratch, 'user'), join(scratch, 'me'), 'junction')
    vi.stubEnv('DSH_HOME', join(scratch, 'chosen'))
    vi.stubEnv('DSH_SESSION_ROOT', join(scratch, 'logs'))
    const patch = [{ id: 'session-persistence-jsonl', config: { root: join(scratch, 'configured') } }]
    await writeOldFile(join(scratch, 'chosen', 'cordis.patch.yml'), Buffer.from(JSON.stringify(patch)))
    await writeDemoSessions(root, { scenario: 'healthy' })
    fs.cpSync(root, join(scratch, 'logs'), { recursive: true })
    const before = tree(scratch)
    const spellings = [
      real,
      dirname(real),
      `${real}/../sessions/`,
      join(real, 'new', 'deeper'),
      join(project, 'new'),
    ].concat(
      [
        'link',
        'link/new',
        'unused/sessions',
        'user/.dsh/sessions',
        'user/.DSH/Sessions',
        'me/.dsh/sessions',
        'chosen/sessions',
        'logs',
        'configured',
      ].map((path) => join(scratch, path)),
    )
    for (const path of spellings) {
      const refusal = { failure: { code: 'demo-real-store' } }
      await expect(writeDemoSessions(path, { scenario: 'healthy' }), path).rejects.toMatchObject(refusal)
      await expect(removeDemo(path, { force: true }), path).rejects.toMatchObject(refusal)
    }
    expect(tree(scratch)).toEqual(before)
  })
})

describe('removing', () => {
  async function written() {
    const [entry] = await writeDemoSessions(root, { scenario: 'healthy', id: 'mine' })
    const folder = foldersOf(root, entry!)[0]!
    return { folder, log: join(folder, 'session.v4.jsonl.zstd') }
  }

  it('keeps a session that was chatted in, unless forced', async () => {
    const { log } = await written()
    fs.appendFileSync(log, encodeBatch([{ type: 'user/message', seq: 999, time: Date.now(), data: {} }]))
    expect(await removeDemo(root, {})).toEqual({ removed: [], kept: [{ id: 'mine', reason: 'chatted' }] })
    expect(fs.existsSync(log)).toBe(true)
    expect(await removeDemo(root, { force: true })).toEqual({ removed: ['mine'], kept: [] })
  })

  it('leaves other sessions, and other scenarios', async () => {
    const { log } = await written()
    const [other] = await writeDemoSessions(root, { scenario: 'pile-up' })
    const own = await writeSession(root, generateSession({ seed: 1, version: 4, turns: 1, cwd: other!.cwd }))
    expect((await removeDemo(root, { scenario: 'pile-up' })).removed).toEqual([other!.id])
    expect([log, own].map(fs.existsSync)).toEqual([true, true])
    await removeDemo(root, { force: true })
    expect([log, own].map(fs.existsSync)).toEqual([false, true])
    expect(fs.existsSync((await written()).log)).toBe(true)
  })

  it('keeps a session whose lock is held without a file, as on Windows', async () => {
    const { folder } = await written()
    vi.mocked(isLocked).mockImplementationOnce(async (file) => file === join(folder, 'session.lock'))
    expect((await removeDemo(root, { force: true })).kept).toEqual([{ id: 'mine', reason: 'in-use' }])
  })

  it.each<[string, (place: { folder: string; log: string }) => unknown]>([
    [
      'another log in its place',
      ({ log }) => fs.writeFileSync(log, encodeBatch([{ type: 'session', id: 'mine', createdAt: 1 }])),
    ],
    ['a file of the user', ({ folder }) => fs.writeFileSync(join(folder, 'notes.txt'), 'mine')],
    [
      'a link to a folder elsewhere',
      ({ folder }) => (
        fs.renameSync(folder, join(scratch, 'moved')),
        fs.symlinkSync(join(scratch, 'moved'), folder, 'junction')
      ),
    ],
  ])('does not touch %s, even when forced', async (_, change) => {
    change(await written())
    const before = tree(scratch)
    expect((await removeDemo(root, { force: true })).kept).toEqual([{ id: 'mine', reason: 'foreign' }])
    expect(tree(scratch)).toEqual(before)
  })

  it('refuses to act on a marker it cannot read', async () => {
    await written()
    fs.writeFileSync(markerFile(root), '{"format":2,"entries":[]}')
    await expect(removeDemo(root, {})).rejects.toMatchObject({ failure: { code: 'demo-marker-unreadable' } })
  })
})
