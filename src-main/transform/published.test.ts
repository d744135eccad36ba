import { readFileSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { saveExport } from '../export/service.ts'
import { openPublishedStore } from '../referee/published-store.ts'
import { TestHome } from '../service/testing.ts'
import { createWorkbench } from '../workbench.ts'

test('every transform, published in every format, checks clean and undoes exactly; DSH’s own store loads v0', async () => {
  const home = new TestHome()
  const versions = [0, 1, 2, 3, 4]
  const paths = await Promise.all(
    versions.map((version) => home.add(`v${version}`, { version, turns: 4, compactEvery: 2 })),
  )
  const before = home.files()
  const workbench = createWorkbench({ dataFolder: home.dataFolder, referee: false, emit() {} })
  onTestFinished(() => workbench.close())
  await workbench.list(home.root)

  for (const [version, path] of paths.entries()) {
    async function apply(transform, maxRisk = 'medium') {
      const { planId } = await workbench.preview({ path, options: { transform } })
      const [outcome] = (await workbench.apply({ planId, maxRisk })).outcomes
      expect(outcome).toMatchObject({ status: 'repaired', after: { opens: true, findings: [] } })
      if (version === 0) {
        await using store = await openPublishedStore(home.root)
        expect((await store.inspect(outcome.after.id)).events).toHaveLength(outcome.after.events)
      }
      return outcome.after
    }

    expect(await apply({ kind: 'copy', id: `last-${version}`, keepLastTurns: 1 })).toMatchObject({ turns: 1 })

    const { called, declared } = await workbench.names({ path })
    const from = called[0].name
    await apply({ kind: 'rename-tool', from, to: declared.find((name) => name !== from) })
    expect((await workbench.names({ path })).called.map(({ name }) => name)).not.toContain(from)

    const file = join(home.scratch, `v${version}.jsonl`)
    await saveExport(workbench.host, { path, out: file, format: 'jsonl', language: 'en', redact: false })
    const lines = readFileSync(file, 'utf8').split('\n')
    const result = lines.findLastIndex((line) => line.includes('"type":"tool/result"'))
    writeFileSync(file, lines.toSpliced(result, 1).join('\r\n'))
    const { transform } = await workbench.checkRepack({ file, path })
    const { planId } = await workbench.preview({ path, options: { transform } })
    expect((await workbench.apply({ planId, maxRisk: 'medium' })).outcomes[0].reason.code).toBe('needs-consent')
    await apply(transform, 'high')

    const weight = await workbench.weigh({ path })
    expect(weight.size).toBe(statSync(path).size)
    expect((await apply({ kind: 'shrink' })).size).toBe(weight.shrunkSize)
    expect(weight.shrunkSize).toBeLessThan(weight.size - weight.frameOverhead)
  }

  const receiptIds = (await workbench.receipts()).map(({ id }) => id)
  await workbench.undo({ receiptIds, force: false })
  expect(home.files()).toEqual(before)
}, 120_000)

test('a session from another system is given a project folder here', async () => {
  const home = new TestHome()
  const path = await home.add('abroad', { cwd: process.platform === 'win32' ? '/srv/shop' : 'D:\\shop' })
  const workbench = createWorkbench({ dataFolder: home.dataFolder, referee: false, emit() {} })
  onTestFinished(() => workbench.close())
  await workbench.list(home.root)
  const { planId } = await workbench.preview({ path, options: { transform: { kind: 'rehome', cwd: home.scratch } } })
  const { outcomes } = await workbench.apply({ planId, maxRisk: 'medium' })
  expect(outcomes).toMatchObject([{ status: 'repaired', after: { verdict: 'ok', cwd: home.scratch } }])
}, 60_000)
