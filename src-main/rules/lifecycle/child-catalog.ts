import { isCount, type JsonObject } from '#shared/json.ts'
import { refused } from '../refusals.ts'
import type { Check, ChildFact, Event, RuleFactory } from '../rule.ts'
import { isInheritedMarker } from './seed.ts'

interface Correction {
  entry: Event
  dshSays: string
  /** Without these the entry is removed. */
  members?: JsonObject
}

function isSupported({ version, mode, label }: JsonObject, format: number): boolean {
  // Later v4 builds add versions 2 and 3, each with rules of its own.
  if (format >= 4 && (version === 2 || version === 3)) return true
  const modeFits = mode === 'one-shot' || mode === 'continuable' || (mode === 'unknown' && version === 1)
  const labelFits = typeof label === 'string' || (label === undefined && mode !== 'continuable')
  return (version === 0 || version === 1) && modeFits && labelFits
}

/** What the v3 migration would record of a child. */
function factsOf({ createdAt, descriptor }: ChildFact, entry: JsonObject): JsonObject {
  const usable = descriptor && [1, 2, 3].includes(descriptor.version as number) && entry.mode !== 'unknown'
  if (!usable) return { childCreatedAt: createdAt }
  const mode = descriptor.version === 1 ? 'continuable' : descriptor.mode
  const facts = { childCreatedAt: createdAt, mode, label: descriptor.label }
  return isSupported({ ...entry, ...facts }, 3) ? facts : { childCreatedAt: createdAt }
}

function corrections({ version, surroundings }: Check, entries: Event[]): Correction[] {
  const children = new Map(version === 3 ? surroundings.children?.map((child) => [child.id, child]) : [])
  const seen = new Set<string>()
  return entries.flatMap((entry): Correction[] => {
    const { data } = entry
    const { childId } = data
    const unsupported = 'subagent/catalog requires a supported versioned catalog fact'
    if (typeof childId !== 'string') return [{ entry, dshSays: unsupported }]
    if (seen.has(childId)) return [{ entry, dshSays: `duplicate catalog child ${childId}` }]
    seen.add(childId)
    if (!isCount(data.childCreatedAt) || !isSupported(data, version)) {
      const childCreatedAt = [data.childCreatedAt, entry.value.time].find(isCount) ?? 0
      const label = typeof data.label === 'string' ? data.label : undefined
      const shape = isSupported(data, version) ? {} : { version: 1, mode: 'unknown', label }
      return [{ entry, dshSays: unsupported, members: { childCreatedAt, ...shape } }]
    }
    const child = children.get(childId)
    const members = child ? factsOf(child, data) : {}
    const agrees = Object.entries(members).every(([key, value]) => data[key] === value)
    return agrees ? [] : [{ entry, dshSays: `child ${childId} conflicts with its parent catalog`, members }]
  })
}

/** A parent lists each of its own children once, as the child's log describes it. Inherited entries are not checked. */
export const childCatalog: RuleFactory = (check) => {
  if (check.version < 3) return undefined
  let entries: Event[] = []
  return {
    types: ['subagent/catalog', 'session/end-seed'],
    fold(event): void {
      if (event.type === 'subagent/catalog') entries.push(event)
      else if (isInheritedMarker(event)) entries = []
    },
    refusesEnd: () => corrections(check, entries).length > 0,
    finish(): void {
      for (const { entry, dshSays, members } of corrections(check, entries)) {
        const mend = check.report(refused('catalog-entry-invalid', 'medium', dshSays), entry.ref)
        if (!members) mend.remove()
        for (const [key, value] of Object.entries(members ?? {})) {
          if (value === undefined) mend.unset(['data', key])
          else mend.set(['data', key], value)
        }
      }
    },
  }
}
