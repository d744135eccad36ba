import { parentPort } from 'node:worker_threads'
import { toFailure } from '#shared/failures/index.ts'
import { takePriority } from './priority.ts'
import type { Method, Request, Response } from './protocol.ts'

/** The whole of a worker's entry file: answers the calls of a `WorkerClient`. */
export function serve(methods: Record<string, Method>): void {
  takePriority()
  const port = parentPort!
  const running = new Map<number, AbortController>()
  const send = (response: Response): void => port.postMessage(response)

  async function answer(id: number, method: Method, input: unknown): Promise<void> {
    const controller = new AbortController()
    running.set(id, controller)
    try {
      const report = (update: unknown): void => send({ id, update })
      send({ id, output: await method(input as never, { signal: controller.signal, report }) })
    } catch (error) {
      send({ id, failure: toFailure(error) })
    } finally {
      running.delete(id)
    }
  }

  port.on('message', (request: Request) => {
    if ('cancel' in request) running.get(request.id)?.abort()
    else void answer(request.id, methods[request.method]!, request.input)
  })
}
