import { open } from 'node:fs/promises'
import type { JsonObject } from '#shared/json.ts'
import { INVENTED, type Header, type Row } from '../log/log.ts'
import { openStored } from '../log/stored.ts'
import { writeLog } from '../log/writer.ts'
import { catalogFile, loadCodec, type Codec } from './catalog.ts'
import { goOffline } from './offline.ts'
import type { Answer, Case, Question, Questions, Ruling } from './protocol.ts'
import { Refusal, restore } from './restore.ts'

// Unlike the other workers this one is a process of its own, since it runs the code of an installed DSH.

const ROWS_PER_BATCH = 500

async function refusalOf(work: Promise<unknown>): Promise<Ruling> {
  try {
    await work
    return {}
  } catch (error) {
    if (error instanceof Refusal) return { refusal: error.message, ...(error.row !== undefined && { row: error.row }) }
    throw error
  }
}

async function migrate(codec: Codec, { path, name, childLogs, out }: Case & { out: string }): Promise<void> {
  const file = await openStored(path, name)
  const { header, inheritedEventCount, events } = await restore(codec, file, { childLogs, lossless: true })
  const { catalog } = codec
  // eslint-disable-next-line @typescript-eslint/require-await -- a log's rows are read asynchronously
  async function* rows(): AsyncIterable<Row[]> {
    for (let at = 0; at < events.length; at += ROWS_PER_BATCH) {
      yield events.slice(at, at + ROWS_PER_BATCH).map((event) => {
        return { value: catalog.encodeCurrentEvent(event) as JsonObject, raw: undefined, origin: INVENTED, frame: 0 }
      })
    }
  }
  const log = { header: catalog.encodeCurrentHeader(header, inheritedEventCount) as Header, rows }
  const target = await open(out, 'w', 0o600)
  try {
    await writeLog(log, (chunk) => target.appendFile(chunk), { compressed: file.compressed })
  } finally {
    await target.close()
  }
}

const questionsFor = (codec: Codec): Questions => ({
  describe: () =>
    Promise.resolve({
      version: codec.version,
      formatVersion: codec.catalog.currentVersion,
      knownTypes: codec.knownTypes,
    }),
  judge: async ({ path, name, childLogs }) =>
    refusalOf(restore(codec, await openStored(path, name), { childLogs, lossless: false })),
  migrate: (request) => refusalOf(migrate(codec, request)),
})

const manifest = process.argv[2]!
const catalog = catalogFile(manifest)
let questions: Promise<Questions> | undefined

async function answer({ name, input }: Question): Promise<Answer> {
  if (!catalog) return name === 'describe' ? { output: null } : { error: 'no format catalog' }
  try {
    questions ??= loadCodec(manifest, catalog).then(questionsFor)
    return { output: await (await questions)[name](input as never) }
  } catch (error) {
    return { error: String(error).split('\n')[0]! }
  }
}

goOffline()
process.on('message', (question: Question) => void answer(question).then((reply) => process.send!(reply)))
// `process.exit` can wait for ever on one of V8's compiler threads.
process.on('disconnect', () => process.kill(process.pid, 'SIGKILL'))
