import type { FindingCode } from '#shared/catalogue/index.ts'
import type { Risk } from '#shared/findings.ts'
import type { JsonPath } from '#shared/json.ts'
import type { Fault } from './rule.ts'

/** A fault between events, which DSH refuses when it reads that far. */
export const refused = (code: FindingCode, risk: Risk, dshSays: string, path?: JsonPath): Fault => ({
  code,
  risk,
  dshSays,
  path,
  refusal: 'when-read',
})

/** A second copy of a row, which is removed. */
export const repeated = (dshSays: string): Fault => ({
  ...refused('event-repeated', 'low', dshSays),
  declares: 'repeat',
})
