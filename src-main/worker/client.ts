import type { Worker } from 'node:worker_threads'
import { WorkbenchError } from '#shared/failures/index.ts'
import type {
  CallOptions,
  InputOfMethod,
  Method,
  OutputOfMethod,
  Request,
  Response,
  UpdateOfMethod,
} from './protocol.ts'
import { startWorker } from './start.ts'

/** The most JavaScript heap that one worker may take. Past it only that worker ends. */
const HEAP_LIMIT_MB = 1536
/** Parsed rows die young. V8's own choice is up to four times as much, and no faster. */
const YOUNG_HEAP_MB = 48

interface PendingCall {
  resolve(output: unknown): void
  reject(error: Error): void
  onUpdate?(update: unknown): void
}

function causeOfDeath(error: NodeJS.ErrnoException): WorkbenchError {
  return error.code === 'ERR_WORKER_OUT_OF_MEMORY'
    ? new WorkbenchError('out-of-memory', { megabytes: HEAP_LIMIT_MB })
    : new WorkbenchError('worker-died', { cause: error.message })
}

/**
 * Calls the methods that `<name>.worker.ts` serves. The worker starts at the first call and keeps its state between
 * calls. If it dies, the calls in flight fail and the next call starts a new one. An idle worker lets the process end.
 */
export class WorkerClient<Methods extends { [Name in keyof Methods]: Method }> {
  readonly #name: string
  readonly #pending = new Map<number, PendingCall>()
  #worker: Worker | undefined
  #lastId = 0

  constructor(name: string) {
    this.#name = name
  }

  async call<Name extends keyof Methods & string>(
    method: Name,
    input: InputOfMethod<Methods[Name]>,
    { signal, onUpdate }: CallOptions<UpdateOfMethod<Methods[Name]>> = {},
  ): Promise<OutputOfMethod<Methods[Name]>> {
    if (signal?.aborted) throw new WorkbenchError('cancelled')
    const worker = (this.#worker ??= this.#start())
    const id = ++this.#lastId
    const send = (request: Request): void => worker.postMessage(request)
    const cancel = (): void => send({ id, cancel: true })
    const { promise, resolve, reject } = Promise.withResolvers<unknown>()
    send({ id, method, input })
    this.#pending.set(id, { resolve, reject, onUpdate })
    signal?.addEventListener('abort', cancel)
    worker.ref()
    try {
      return (await promise) as OutputOfMethod<Methods[Name]>
    } finally {
      signal?.removeEventListener('abort', cancel)
      this.#pending.delete(id)
      if (this.#pending.size === 0 && this.#worker === worker) worker.unref()
    }
  }

  /** Ends the worker and frees its memory. Calls in flight fail as cancelled. */
  async close(): Promise<void> {
    const worker = this.#worker
    if (!worker) return
    this.#forget(worker, new WorkbenchError('cancelled'))
    await worker.terminate()
  }

  #start(): Worker {
    const resourceLimits = { maxOldGenerationSizeMb: HEAP_LIMIT_MB, maxYoungGenerationSizeMb: YOUNG_HEAP_MB }
    const worker = startWorker(this.#name, { resourceLimits })
    worker.on('message', (response: Response) => {
      const call = this.#pending.get(response.id)
      if ('update' in response) call?.onUpdate?.(response.update)
      else if ('output' in response) call?.resolve(response.output)
      else call?.reject(new WorkbenchError(response.failure.code, response.failure.params))
    })
    worker.on('error', (error: Error) => this.#forget(worker, causeOfDeath(error)))
    worker.on('exit', (code) => this.#forget(worker, causeOfDeath(new Error(`exit code ${code}`))))
    return worker
  }

  #forget(worker: Worker, reason: WorkbenchError): void {
    if (this.#worker !== worker) return
    this.#worker = undefined
    for (const call of this.#pending.values()) call.reject(reason)
  }
}
