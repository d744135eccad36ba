export const healthRoutes = {}

export interface HealthEvents {
  health: unknown
}
