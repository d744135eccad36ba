import { defineStore } from 'pinia'
import { computed, shallowRef } from 'vue'
import type { Listing } from '#shared/contract/sessions.ts'
import type { Failure } from '#shared/failures/index.ts'
import type { Finding } from '#shared/findings.ts'
import type { Location, Session, SessionEntry } from '#shared/sessions.ts'
import { on } from '../bridge.ts'
import { isDiagnosed, type Listed } from './arrange.ts'

/** Verdicts arrive by the thousand, so the list is redrawn at most this often. */
const REDRAW_MS = 150

/** The sessions of the open location. Nothing in it is deeply reactive. */
export const useLibrary = defineStore('library', () => {
  const location = shallowRef<Location>()
  const storeFindings = shallowRef<Finding[]>([])
  const warnings = shallowRef<Failure[]>([])
  const items = shallowRef<Listed[]>([])
  const verdicts = new Map<string, Session>()
  let entries: SessionEntry[] = []
  let timer: number | undefined

  function redraw(): void {
    timer = undefined
    items.value = entries.map((entry) => verdicts.get(entry.path) ?? entry)
  }

  /** Verdicts can overtake their listing, so only those of other sessions are dropped. */
  function take(listing: Listing): void {
    const paths = new Set(listing.entries.map(({ path }) => path))
    for (const path of verdicts.keys()) if (!paths.has(path)) verdicts.delete(path)
    location.value = listing.location
    storeFindings.value = listing.storeFindings
    warnings.value = listing.warnings
    entries = listing.entries
    redraw()
  }

  function record(sessions: Session[]): void {
    for (const session of sessions) verdicts.set(session.path, session)
    timer ??= window.setTimeout(redraw, REDRAW_MS)
  }

  const diagnosed = (path: string): Session | undefined => verdicts.get(path)
  const forgetVerdicts = (): void => verdicts.clear()

  const checked = computed(() => items.value.filter(isDiagnosed))
  const repairable = computed(() => checked.value.filter(({ verdict }) => verdict === 'repairable'))

  on('listed', (listing) => listing.location.path === location.value?.path && take(listing))
  on('diagnosed', record)

  return { location, storeFindings, warnings, items, checked, repairable, take, record, diagnosed, forgetVerdicts }
})
