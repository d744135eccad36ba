import type { Health } from '#shared/health.ts'
import { keepLatest } from '#shared/latest.ts'
import type { Surroundings } from '../rules/rule.ts'
import { serve } from '../worker/serve.ts'
import { Monitor } from './monitor.ts'

/** A session and its subagents take turns at being the most recent, and should not be read anew each time. */
const MONITORS_KEPT = 8

const monitors = new Map<string, Monitor>()

const methods = {
  update({ path, surroundings }: { path: string; surroundings: Surroundings }): Promise<Health> {
    const monitor = monitors.get(path) ?? new Monitor(path)
    keepLatest(monitors, path, monitor, MONITORS_KEPT)
    return monitor.update(surroundings, Date.now())
  },
}

export type HealthMethods = typeof methods

serve(methods)
