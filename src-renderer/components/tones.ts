import { Circle, CircleCheck, Info, OctagonX, Sparkles, TriangleAlert, type LucideIcon } from '@lucide/vue'

export type Tone = 'neutral' | 'info' | 'ok' | 'warning' | 'error' | 'invented'

/** Each tone has a shape of its own, so that colour is never the only sign. */
export const TONE_ICONS: Record<Tone, LucideIcon> = {
  neutral: Circle,
  info: Info,
  ok: CircleCheck,
  warning: TriangleAlert,
  error: OctagonX,
  invented: Sparkles,
}
