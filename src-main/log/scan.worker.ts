import { once } from 'node:events'
import { parentPort } from 'node:worker_threads'
import { toFailure } from '#shared/failures/index.ts'
import type { ScanReply, ScanRequest } from './scan-thread.ts'
import { scanFile } from './scanner.ts'

/** How far decoding may run ahead of the reader. */
const MAX_PIECES_AHEAD = 32

const port = parentPort!
const reply = (message: ScanReply, transfer?: ArrayBuffer[]): void => port.postMessage(message, transfer)

async function scan({ job, taken }: ScanRequest): Promise<void> {
  let sent = 0
  for await (const piece of scanFile(job)) {
    reply({ piece }, [piece.text.buffer, piece.marks.buffer])
    Atomics.wait(taken, 0, ++sent - MAX_PIECES_AHEAD)
  }
}

once(port, 'message')
  .then(([request]) => scan(request as ScanRequest))
  .then(
    () => reply({}),
    (error: unknown) => reply({ failure: toFailure(error) }),
  )
