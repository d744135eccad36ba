import { behaviour } from './behaviour.ts'
import { container } from './container.ts'
import type { CatalogueEntry } from './entry.ts'
import { lifecycle } from './lifecycle.ts'
import { migration } from './migration.ts'
import { referee } from './referee.ts'
import { request } from './request.ts'
import { row } from './row.ts'
import { sequence } from './sequence.ts'
import { store } from './store.ts'
import { surface } from './surface.ts'
import { transform } from './transform.ts'

export const families = {
  store,
  container,
  row,
  sequence,
  surface,
  lifecycle,
  migration,
  request,
  behaviour,
  transform,
  referee,
}

export type Family = keyof typeof families
export type FindingCode = { [Name in Family]: keyof (typeof families)[Name] }[Family]

export const catalogue = Object.assign({}, ...Object.values(families)) as Record<FindingCode, CatalogueEntry>

/** The findings that a pasted DSH error message can stand for. */
export function codesForMessage(message: string): FindingCode[] {
  const pasted = message.toLowerCase()
  return (Object.keys(catalogue) as FindingCode[]).filter((code) =>
    catalogue[code].dshSays.some((fragment) => pasted.includes(fragment.toLowerCase())),
  )
}
