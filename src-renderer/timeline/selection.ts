import { computed, inject, provide, ref, shallowRef, watch, type ComputedRef, type InjectionKey, type Ref } from 'vue'
import type { ByteRange, Place } from '#shared/findings.ts'
import type { JsonPath } from '#shared/json.ts'
import { HEADER_ROW, type ByteSpace, type RowFilter, type Spot, type SpotQuery } from '#shared/views.ts'
import { call } from '../bridge.ts'
import { useToasts } from '../components/toasts.ts'
import { useMarks, type Mark } from '../inspect/marks.ts'
import { queryOf, type View } from '../inspect/view.ts'
import { useOpenSession } from '../session/open-session.ts'

export interface Selection {
  view: Ref<View>
  filter: Ref<RowFilter>
  space: Ref<ByteSpace>
  spot: Ref<Spot | undefined>
  /** The decoded offset that the tree opens the way to. Picking in the tree itself leaves it alone. */
  reveal: Ref<number | undefined>
  /** In file order. */
  marks: ComputedRef<Mark[]>
  /** The mark at the selection, if any; of several, the one that the other tabs have selected. */
  markHere: ComputedRef<Mark | undefined>
  /** False when the view holds no such place. */
  select: (query: SpotQuery) => Promise<boolean>
  selectField: (path: JsonPath, decoded: ByteRange) => void
  selectMark: (mark: Mark) => void
}

const KEY: InjectionKey<Selection> = Symbol('selection')

export const useSelection = (): Selection => inject(KEY)!

/** The one selection of all panes, kept in step with the open session's `place`. */
export function provideSelection(view: Ref<View>): Selection {
  const open = useOpenSession()
  const toasts = useToasts()
  const filter = shallowRef<RowFilter>({})
  const space = ref<ByteSpace>('decoded')
  const spot = shallowRef<Spot>()
  const reveal = ref<number>()
  let published: Place | undefined
  let latest = 0

  const marks = useMarks(() => view.value)
  const markHere = computed(() => {
    const here = marks.value.filter(
      (mark) => mark.spot.row === spot.value?.row && mark.spot.frame === spot.value?.frame,
    )
    const chosen = here.filter(({ finding }) => finding.id === open.finding?.id)
    return chosen.find(({ place }) => JSON.stringify(place) === JSON.stringify(open.place)) ?? chosen[0] ?? here[0]
  })

  async function find(query: SpotQuery): Promise<Spot | undefined> {
    const turn = ++latest
    try {
      const [found] = await call('viewSpots', { ...view.value.target, filter: filter.value, queries: [query] })
      if (found && turn === latest) {
        spot.value = found
        reveal.value = found.decoded?.[0]
      }
      return found ?? undefined
    } catch (error) {
      if (turn === latest) toasts.fail(error)
      return undefined
    }
  }

  function publish(path?: JsonPath): void {
    const { origin, row, seq, frame, bytes } = spot.value!
    open.place = published = view.value.target.after ? { row: origin, path, seq } : { row, seq, frame, bytes, path }
    const here = marks.value.filter((mark) => (row === undefined ? mark.spot.frame === frame : mark.spot.row === row))
    if (here[0] && !here.some(({ finding }) => finding.id === open.finding?.id)) open.finding = here[0].finding
  }

  async function select(query: SpotQuery): Promise<boolean> {
    const found = await find(query)
    if (found && found === spot.value) publish()
    return found !== undefined
  }

  function selectField(path: JsonPath, decoded: ByteRange): void {
    spot.value = { ...spot.value!, decoded, exact: undefined }
    space.value = 'decoded'
    publish(path)
  }

  function selectMark({ finding, place }: Mark): void {
    open.finding = finding
    open.place = { ...place }
  }

  async function follow(): Promise<void> {
    const place = open.place ?? open.finding?.places.find(({ file }) => !file) ?? {}
    if (place !== published && place.bytes)
      space.value = place.row === undefined || (place.row === HEADER_ROW && !place.path) ? 'raw' : 'decoded'
    const asked = latest + 1
    if (!(await find(queryOf(place, view.value))) && asked === latest) await find({ position: 0 })
  }

  watch(view, follow, { immediate: true })
  watch(
    () => open.place,
    (place) => place === published || follow(),
  )
  // The selected row has another position in the filtered list.
  watch(filter, () => spot.value && find({ row: spot.value.row, frame: spot.value.frame }))

  const selection = { view, filter, space, spot, reveal, marks, markHere, select, selectField, selectMark }
  provide(KEY, selection)
  return selection
}
