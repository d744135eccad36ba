import { computed, type ComputedRef } from 'vue'
import { errorsFirst, type Finding, type Place } from '#shared/findings.ts'
import type { Spot } from '#shared/views.ts'
import { call } from '../bridge.ts'
import { useLoad } from '../components/load.ts'
import { useOpenSession } from '../session/open-session.ts'
import { queryOf, type View } from './view.ts'

/** One occurrence of a finding, where a view has it. */
export interface Mark {
  finding: Finding
  place: Place
  spot: Spot
}

/** The open session's findings, in file order. */
export function useMarks(view: () => View): ComputedRef<Mark[]> {
  const open = useOpenSession()
  const { value } = useLoad(
    () => ({ view: view(), findings: open.findings }),
    async ({ view, findings }) => {
      const all = findings.flatMap((finding) =>
        finding.places.filter(({ file }) => !file).map((place) => ({ finding, place })),
      )
      const queries = all.map(({ place }) => queryOf(place, view))
      const spots = await call('viewSpots', { ...view.target, filter: {}, queries })
      return all
        .flatMap((mark, index) => (spots[index] ? [{ ...mark, spot: spots[index] }] : []))
        .sort((a, b) => a.spot.position - b.spot.position)
    },
  )
  return computed(() => value.value ?? [])
}

/** The findings at each row or frame, errors first. */
export function marksBy(marks: Mark[], key: 'row' | 'frame'): Map<number | undefined, Mark[]> {
  const sorted = marks.toSorted((a, b) => errorsFirst(a.finding, b.finding))
  return Map.groupBy(sorted, ({ spot }) => spot[key])
}
