import assert from 'node:assert/strict'
import { describeFailure } from '#shared/failures/index.ts'
import { generateSession } from '../../src-main/demo/generate.ts'
import { encodeLog, logPath, writeOldFile } from '../../src-main/demo/write.ts'
import { MIB } from '../../src-main/log/limits.ts'
import { encodeFrame } from '../../src-main/log/zstd.ts'
import { input, Scratch } from '../inputs/index.ts'
import { command, sessionsIn } from '../measure.ts'
import { cost, count, row, table } from '../report.ts'

const frameOf = (text: string): Promise<Buffer> => encodeFrame(Buffer.from(text))
const repeated = async (text: string, frames: number): Promise<Buffer[]> =>
  Array<Buffer>(frames).fill(await frameOf(text))
const line = (seq: number, rest: string): string => `{"type":"todo/write","seq":${seq},"time":1,${rest}}\n`

/** The frames that follow a sound log whose next seq is given. */
const BOMBS: Record<string, (seq: number) => Promise<Buffer[]>> = {
  '8 GiB of rows': (seq) => repeated(line(seq, `"data":{"text":"${'x'.repeat(MIB)}"}`), 8192),
  'One row of 8 GiB': () => repeated('x'.repeat(MIB), 8192),
  'A billion empty lines': () => repeated('\n'.repeat(MIB), 1024),
  'Arrays a million deep': (seq) => repeated(line(seq, `"data":${'['.repeat(1e6)}${']'.repeat(1e6)}`), 1),
  'Ten million objects in a row': (seq) => repeated(line(seq, `"data":[${'{},'.repeat(1e7)}{}]`), 1),
  'Ranges of five billion seqs': (first) => {
    const citing = (seq: number): string => line(seq, `"data":{"todos":[]},"sourceEventSeqs":[[0,${seq - 1}]]`)
    return repeated(Array.from({ length: 1e5 }, (_, at) => citing(first + at)).join(''), 1)
  },
}

/** Each lies in a store beside a sound session, which must still get its verdict. */
export async function measure(): Promise<void> {
  table('File', 'Bytes', 'Whole scan', 'Refusal')
  const session = generateSession({ seed: 9, version: 4, turns: 1 })
  for (const [name, frames] of Object.entries(BOMBS)) {
    using scratch = new Scratch()
    const { root } = scratch.copy(input('small'))
    const bytes = Buffer.concat([encodeLog(session), ...(await frames(session.rows.length))])
    await writeOldFile(logPath(root, session), bytes)
    const run = command(scratch, root, 'diagnose')
    const { unknown = [], unmigrated = [] } = Object.groupBy(sessionsIn(run), ({ verdict }) => verdict)
    assert.deepEqual([unknown.length, unmigrated.length], [1, 1])
    row(name, count(bytes.length), cost(run), describeFailure(unknown[0]!.failure!, 'en'))
  }
}
