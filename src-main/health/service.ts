import type { healthRoutes } from '#shared/contract/health.ts'
import type { Handlers } from '#shared/contract/route.ts'
import type { Health } from '#shared/health.ts'
import type { ServiceHost } from '../service/host.ts'
import { WorkerClient } from '../worker/client.ts'
import type { HealthMethods } from './health.worker.ts'

export function createHealthService(host: ServiceHost): Handlers<typeof healthRoutes> & { close(): Promise<void> } {
  const worker = new WorkerClient<HealthMethods>('health')
  const knownFaults = new Map<string, string[]>()
  return {
    async health({ path = host.sessions()[0]?.path }): Promise<Health | null> {
      if (path === undefined) return null
      const health = await worker.call('update', { path, surroundings: host.session(path).surroundings })
      const faults = health.faults.map((fault) => fault.id)
      const known = knownFaults.get(path) ?? faults
      knownFaults.set(path, faults)
      if (faults.some((id) => !known.includes(id))) host.emit('healthFault', health)
      return health
    },
    close: () => worker.close(),
  }
}
