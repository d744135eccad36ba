// Asks for what the timeline, the transcript and the diff show of a damaged log, as the window does.
import assert from 'node:assert/strict'
import { createWorkbench } from '../src-main/workbench.ts'

const [path, dataFolder] = process.argv.slice(2) as [string, string]
const workbench = createWorkbench({ dataFolder, referee: false, blocking: true, emit: () => undefined })
await workbench.list(path)
const { decodedSize, rows } = await workbench.viewOpen({ path })
const { bytes } = await workbench.viewBytes({ path, space: 'decoded', from: decodedSize - 1, count: 1 })
assert.deepEqual([...bytes], [10])
await workbench.viewRows({ path, filter: {}, from: rows - 100, count: 100 })
await workbench.viewTranscript({ path, scope: 'all', from: 0, count: 50 })
assert((await workbench.viewDiff({ path, after: {}, from: 0, count: 20 })).total > 0)
await workbench.close()
