import { once } from 'node:events'
import { parentPort } from 'node:worker_threads'
import { toFailure } from '#shared/failures/index.ts'
import { outlineRows } from './outline.ts'
import { PIECES_PER_GRANT, type ScanReply, type ScanRequest } from './scan-thread.ts'
import { scanFile } from './scanner.ts'

const port = parentPort!
const reply = (message: ScanReply, transfer: ArrayBuffer[] = []): void => port.postMessage(message, transfer)

async function scan({ job, taken }: ScanRequest): Promise<void> {
  let sent = 0
  for await (const piece of scanFile(job)) {
    const ahead = sent - Atomics.load(taken, 0)
    if (job.outlined && ahead >= PIECES_PER_GRANT / 2) piece.outlines = outlineRows(piece.text)
    reply({ piece }, [piece.text.buffer, piece.marks.buffer])
    Atomics.wait(taken, 0, ++sent - 2 * PIECES_PER_GRANT)
  }
}

once(port, 'message')
  .then(([request]) => scan(request as ScanRequest))
  .then(
    () => reply({}),
    (error: unknown) => reply({ failure: toFailure(error) }),
  )
