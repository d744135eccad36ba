import { describe, expect, test } from 'vitest'
import { generateSession } from '../../demo/generate.ts'
import { replaceKeys } from '../../log/events.ts'
import { expandSources } from '../../log/references.ts'
import { mend } from '../../repair/testing.ts'
import { placedBefore, renumbered, repaired, rowOf, without } from '../../repair/testing-rows.ts'

const session = (version, options = { compactEvery: 2 }) => generateSession({ seed: 2, version, turns: 3, ...options })
const checkpointOf = (rows) => rows.find(({ surfaceOp }) => surfaceOp?.op)

describe.each([0, 2, 3, 4])('format v%i', (version) => {
  const [START, END] = replaceKeys(version)

  test('a replacement cites every node it covers', async () => {
    const { header, rows } = session(version)
    const checkpoint = checkpointOf(rows)
    const cited = expandSources(checkpoint.sourceEventSeqs)
    checkpoint.sourceEventSeqs = cited.toSpliced(-2, 1)
    const result = await repaired(header, rows, 'surface-replace-invalid')
    expect(new Set(checkpointOf(result.rows).sourceEventSeqs)).toEqual(new Set(cited))
    expect(result.summary.risk).toBe('low')
  })

  test('a lost endpoint is found again among the cited nodes', async () => {
    const { header, rows } = session(version)
    const damaged = structuredClone(rows)
    checkpointOf(damaged).surfaceOp[END] = rowOf(rows, 'turn/start').seq
    expect((await repaired(header, damaged, 'surface-replace-invalid')).rows).toEqual(rows)
  })

  test('a summary lists its span exactly', async () => {
    const { header, rows } = session(version)
    const damaged = structuredClone(rows)
    rowOf(damaged, 'compaction/summary').data.shadowedSeqs.splice(1, 1)
    expect((await repaired(header, damaged, 'compaction-span-invalid')).rows).toEqual(rows)
  })

  test('a compaction left open is closed before the next turn, unless a resume abandons it', async () => {
    const { header, rows } = session(version)
    const open = without(rows, rowOf(rows, 'compaction/end'))
    const result = await repaired(header, open, 'compaction-bracket-invalid')
    expect(rowOf(result.rows, 'compaction/end').seq).toBe(rowOf(result.rows, 'turn/start', 2).seq - 1)
    const resumed = renumbered([...open, { type: 'session/end-seed', time: 1, data: {} }], version)
    expect((await mend(header, resumed)).opens).toBe(true)
  })

  test('a generated title cites a message of the person, and a typed title cites none', async () => {
    const { header, rows } = session(version)
    const damaged = structuredClone(rows)
    rowOf(damaged, 'session/title').data.messageSeqs = [rowOf(rows, 'turn/start').seq]
    expect((await repaired(header, damaged, 'title-citations-invalid')).rows).toEqual(rows)
    rowOf(rows, 'session/title').data.source = { kind: 'user' }
    expect(
      rowOf((await repaired(header, rows, 'title-citations-invalid')).rows, 'session/title').data.messageSeqs,
    ).toEqual([])
  })

  test('a message before the system prompt keeps its place in the conversation', async () => {
    const { header, rows } = session(version, {})
    const damaged = placedBefore(rows, rowOf(rows, 'step/start'), rowOf(rows, 'user/message'))
    const result = await repaired(header, damaged, 'system-head-missing')
    const said = result.rows.filter(({ surfaceOp, data }) => surfaceOp && data.message?.content.length !== 0)
    expect(said[0].data).toEqual(rowOf(rows, 'user/message').data)
  })

  test('a pruned result may change only its content, and only inside a turn', async () => {
    const { header, rows } = session(version)
    const original = rowOf(rows, 'tool/result', -1)
    const pruned = {
      ...structuredClone(original),
      seq: undefined,
      surfaceOp: { op: 'replace', [START]: original.seq, [END]: original.seq },
      sourceEventSeqs: [original.seq],
    }
    expect((await repaired(header, [...rows, pruned], 'prune-outside-turn')).rows.at(-1).type).toBe('turn/end')
    pruned.data.message.id = 'other'
    const result = await repaired(header, placedBefore(rows, rows.at(-1), pruned), 'surface-replace-invalid')
    expect(result.rows.at(-2).data).toEqual(original.data)
  })
})

test('a tool addition is pointed at the header that declares it, or dropped', async () => {
  const { header, rows } = session(4, {})
  const declaring = rowOf(rows, 'request/header')
  const withAddition = (toolName, headerSeq) => {
    const message = {
      id: 'd',
      role: 'developer',
      source: { kind: 'tool-registry' },
      content: [{ type: 'tool-addition', toolName }],
    }
    const addition = {
      type: 'developer/message',
      time: 1,
      data: { turn: 1, step: 1, message, headerSeq },
      surfaceOp: 'append',
    }
    return placedBefore(rows, rowOf(rows, 'assistant/message'), addition)
  }
  const moved = await repaired(
    header,
    withAddition(declaring.data.header.tools[0].name, 0),
    'tool-declaration-mismatch',
  )
  expect(rowOf(moved.rows, 'developer/message').data.headerSeq).toBe(declaring.seq)
  const dropped = await repaired(header, withAddition('gone', declaring.seq), 'tool-declaration-mismatch')
  expect(rowOf(dropped.rows, 'developer/message').data.message.content).toEqual([])
})

test('an offload keeps only the images that exist', async () => {
  const { header, rows } = session(4)
  const message = rowOf(rows, 'user/message', -1)
  message.data.content.push({
    type: 'image',
    attachment: { attachmentId: 'a', mediaType: 'image/png', bytes: 1, width: 1, height: 1 },
  })
  const targets = [
    { seq: message.seq, imageIndexes: [0, 1] },
    { seq: 0, imageIndexes: [0] },
  ]
  const result = await repaired(
    header,
    [...rows, { type: 'image/offload', time: 1, data: { targets } }],
    'stale-seq-reference',
  )
  expect(result.rows.at(-1).data.targets).toEqual([{ seq: message.seq, imageIndexes: [0] }])
})

describe('the header that a developer message cites', () => {
  const text = { type: 'text', text: 'Mind the tools.' }
  function withDeveloper(blocksAround, cites = true) {
    const { header, rows } = session(4, {})
    const declaring = rowOf(rows, 'request/header')
    const content = blocksAround({ type: 'tool-addition', toolName: declaring.data.header.tools[0].name })
    const message = { id: 'd', role: 'developer', source: { kind: 'tool-registry' }, content }
    const data = { turn: 1, step: 1, message, ...(cites && { headerSeq: declaring.seq }) }
    const row = { type: 'developer/message', time: 1, data, surfaceOp: 'append' }
    return { header, declaring, rows: placedBefore(rows, rowOf(rows, 'assistant/message'), row) }
  }
  const developerData = ({ rows }) => rowOf(rows, 'developer/message').data

  test('is supplied when a tool is added', async () => {
    const { header, rows, declaring } = withDeveloper((addition) => [addition], false)
    expect(developerData(await repaired(header, rows, 'tool-declaration-mismatch')).headerSeq).toBe(declaring.seq)
  })

  test('is dropped when none is', async () => {
    const { header, rows } = withDeveloper(() => [text])
    expect(developerData(await repaired(header, rows, 'tool-declaration-mismatch'))).not.toHaveProperty('headerSeq')
  })

  test('goes with an addition that names no tool, whose text stays', async () => {
    const { header, rows } = withDeveloper(() => [{ ...text, type: 'tool-addition' }])
    const data = developerData(await repaired(header, rows, 'message-content-invalid'))
    expect([data.message.content, data.headerSeq]).toEqual([[text], undefined])
  })

  test('makes DSH refuse a null among the blocks, or among its tools', async () => {
    const { header, rows } = withDeveloper((addition) => [addition, null])
    expect(developerData(await repaired(header, rows, 'message-content-invalid')).message.content).toHaveLength(1)
    const other = withDeveloper((addition) => [addition])
    other.declaring.data.header.tools.push(null)
    expect((await mend(header, renumbered(other.rows, 4))).opens).toBe(false)
  })
})

test('a command id that is a list matches nothing, so it leaves the whole bracket', async () => {
  const { header, rows } = session(3)
  const damaged = structuredClone(rows)
  rowOf(damaged, 'compaction/start').data.sourceCommandId = []
  expect((await repaired(header, damaged, 'compaction-bracket-invalid')).rows).toEqual(rows)
})
