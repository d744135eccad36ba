import { on } from 'node:events'
import { WorkbenchError, type Failure } from '#shared/failures/index.ts'
import { startWorker } from '../worker/start.ts'
import { MIB } from './limits.ts'
import type { Piece } from './pieces.ts'
import { scanFile, type ScanJob } from './scanner.ts'

/** Below this, starting a thread costs more than it saves. */
const THREAD_WORTHY_BYTES = 4 * MIB

/** The thread is woken for this many pieces at a time, and decodes at most twice as many ahead. */
export const PIECES_PER_GRANT = 16

export interface ScanRequest {
  job: ScanJob
  /** Counts the pieces that the reader has taken, which lets the thread decode more. */
  taken: Int32Array<SharedArrayBuffer>
}

/** With neither member, the scan is complete. */
export interface ScanReply {
  piece?: Piece
  failure?: Failure
}

/** `scanFile`, for a long stretch in a thread of its own, so that decoding and parsing each have a core. */
export const scanAhead = (job: ScanJob): AsyncGenerator<Piece> =>
  job.framed && job.identity.size - (job.from ?? 0) >= THREAD_WORTHY_BYTES ? scanInThread(job) : scanFile(job)

async function* scanInThread(job: ScanJob): AsyncGenerator<Piece> {
  const worker = startWorker('scan')
  const taken = new Int32Array(new SharedArrayBuffer(4))
  try {
    worker.postMessage({ job, taken } satisfies ScanRequest)
    for await (const [reply] of on(worker, 'message', { close: ['exit'] })) {
      const { piece, failure } = reply as ScanReply
      if (failure) throw new WorkbenchError(failure.code, failure.params)
      if (!piece) return
      for (const [frame, result] of piece.learned) job.memory.set(frame, result)
      if ((Atomics.add(taken, 0, 1) + 1) % PIECES_PER_GRANT === 0) Atomics.notify(taken, 0)
      // A reading that is left unfinished must not keep the process alive.
      worker.unref()
      yield piece
      worker.ref()
    }
    throw new Error('The decoding thread ended before the log did')
  } finally {
    await worker.terminate()
  }
}
