import { z } from 'zod'
import type { Health } from '../health.ts'
import { returns, text } from './route.ts'

export const healthRoutes = {
  /** Reads what was appended since the last call. Without a path: the most recently active session, if there is one. */
  health: returns<Health | null>()(z.object({ path: text.optional() })),
}

export interface HealthEvents {
  /** A session under watch has just acquired a fault. */
  healthFault: Health
}
