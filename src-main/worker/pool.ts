import { availableParallelism } from 'node:os'
import { WorkbenchError } from '#shared/failures/index.ts'
import { WorkerClient } from './client.ts'
import type { CallOptions, InputOfMethod, Method, OutputOfMethod, UpdateOfMethod } from './protocol.ts'

const MAX_WORKERS = 4

export interface RunOptions<Update> extends CallOptions<Update> {
  /** Nobody is waiting for it, so it yields to other tasks. */
  background?: boolean
  /** It is small and mostly waits for the disk, so once `size` workers have such a task, it joins one of them. */
  shared?: boolean
}

export type Run<Methods extends { [Name in keyof Methods]: Method }> = <Name extends keyof Methods & string>(
  task: Name,
  input: InputOfMethod<Methods[Name]>,
  options?: RunOptions<UpdateOfMethod<Methods[Name]>>,
) => Promise<OutputOfMethod<Methods[Name]>>

/** A worker, now or once one is free, and the number of tasks that hold it. */
interface Lease<Methods extends { [Name in keyof Methods]: Method }> {
  client: Promise<WorkerClient<Methods>>
  tasks: number
}

/**
 * Runs one task at a time in each worker, unless they are `shared`, so a worker that dies takes only that with it.
 * One worker more than `size` is kept from background tasks: what a user asks for never waits behind a huge log.
 */
export class Pool<Methods extends { [Name in keyof Methods]: Method }> {
  /** How many tasks are worth running at once. */
  readonly size = Math.min(availableParallelism(), MAX_WORKERS)
  readonly #clients: WorkerClient<Methods>[]
  readonly #idle: WorkerClient<Methods>[]
  readonly #urgent: ((client: WorkerClient<Methods>) => void)[] = []
  readonly #background: ((client: WorkerClient<Methods>) => void)[] = []
  readonly #shared = new Set<Lease<Methods>>()
  #closed = false

  constructor(workerName: string) {
    this.#clients = Array.from({ length: this.size + 1 }, () => new WorkerClient<Methods>(workerName))
    this.#idle = [...this.#clients]
  }

  readonly run = async <Name extends keyof Methods & string>(
    task: Name,
    input: InputOfMethod<Methods[Name]>,
    options: RunOptions<UpdateOfMethod<Methods[Name]>> = {},
  ): Promise<OutputOfMethod<Methods[Name]>> => {
    const lease = options.shared ? this.#join(options) : this.#lease(options)
    lease.tasks++
    const client = await lease.client
    try {
      if (this.#closed) throw new WorkbenchError('cancelled')
      // eslint-disable-next-line @typescript-eslint/no-unsafe-never -- `never` is only the bound of every method's input
      return await client.call(task, input, options)
    } finally {
      if (--lease.tasks === 0) {
        this.#shared.delete(lease)
        this.#idle.push(client)
        this.#dispatch()
      }
    }
  }

  /** Starts the worker that the next task will get, without holding it. A failure will show in that task. */
  prepare(work: (worker: WorkerClient<Methods>) => Promise<unknown>): void {
    const next = this.#idle.at(-1)
    if (next) work(next).catch(() => undefined)
  }

  async close(): Promise<void> {
    this.#closed = true
    await Promise.all(this.#clients.map((client) => client.close()))
  }

  #lease({ background }: RunOptions<never>): Lease<Methods> {
    const { promise, resolve } = Promise.withResolvers<WorkerClient<Methods>>()
    const queue = background ? this.#background : this.#urgent
    queue.push(resolve)
    this.#dispatch()
    return { client: promise, tasks: 0 }
  }

  #join(options: RunOptions<never>): Lease<Methods> {
    if (this.#shared.size < this.size) this.#shared.add(this.#lease(options))
    return this.#shared.values().reduce((least, lease) => (lease.tasks < least.tasks ? lease : least))
  }

  /** The worker used last is taken first: it is running and warm. */
  #dispatch(): void {
    while (this.#urgent.length && this.#idle.length) this.#urgent.shift()!(this.#idle.pop()!)
    while (this.#background.length && this.#idle.length > 1) this.#background.shift()!(this.#idle.pop()!)
  }
}
