import { isDeepStrictEqual } from 'node:util'
import { isText, type Json, type JsonObject } from '#shared/json.ts'
import { dispatchTypes } from '../../log/events.ts'
import { refused, repeated } from '../refusals.ts'
import type { Event, Mend, RuleFactory } from '../rule.ts'
import { INVENTED_ID } from '../common/placeholders.ts'

const REPEATED_MEMBERS = ['rootCallId', 'parentCallId', 'name', 'arguments']
const SUB_CALL_ID = ['data', 'subCallId']

const sameWork = (a: JsonObject, b: JsonObject): boolean =>
  a.name === b.name && isDeepStrictEqual(a.arguments, b.arguments)

/** Sub-calls of a code run: each starts once under one root, and settles at most once, repeating its start. */
export const dispatches: RuleFactory = (check) => {
  const [START, SETTLE] = dispatchTypes(check.version)
  const roots = new Map<Json | undefined, Json | undefined>()
  const running = new Map<Json | undefined, Event>()
  const renamed = new Map<Json | undefined, { id: string; by: Mend; copies: number }>()
  const unpaired = (dshSays: string): Mend =>
    check.report({ ...refused('ptc-pairing-invalid', 'medium', dshSays), spreads: true })

  function followRename({ data }: Event, key: string): void {
    const rename = renamed.get(data[key])
    if (rename) check.extend(rename.by).set(['data', key], rename.id)
  }

  function inspectStart(event: Event): void {
    const { data } = event
    const settle = (): JsonObject =>
      check.ahead((next) => next.type === SETTLE && sameWork(next.data, data))?.data ?? {}
    for (const key of ['subCallId', 'rootCallId', 'parentCallId']) {
      if (isText(data[key])) continue
      const others = key === 'subCallId' ? [] : [data.rootCallId, data.parentCallId]
      const value = [settle()[key], ...others].find(isText) ?? `${INVENTED_ID}${key}-${event.ref.origin}`
      unpaired(`PTC ${key} requires a nonempty string`).set(['data', key], value)
    }
    if (data.parentCallId !== data.rootCallId) followRename(event, 'parentCallId')
    if (data.parentCallId !== data.rootCallId && roots.get(data.parentCallId) !== data.rootCallId) {
      const root = roots.get(data.parentCallId) ?? [settle().rootCallId, data.rootCallId].find(isText)!
      const mend = unpaired('PTC parentCallId does not belong to rootCallId').set(['data', 'rootCallId'], root)
      if (!roots.has(data.parentCallId)) mend.set(['data', 'parentCallId'], root)
    }
    const stored = data.subCallId as string
    if (!roots.has(stored)) return
    const dshSays = 'PTC dispatch repeats subCallId'
    if (isDeepStrictEqual(running.get(stored)?.data, data)) return void check.report(repeated(dshSays)).remove()
    let copies = (renamed.get(stored)?.copies ?? 1) + 1
    while (roots.has(`${stored}::r${copies}`)) copies++
    const id = `${stored}::r${copies}`
    const by = check.report(refused('ptc-subcall-duplicate', 'low', dshSays, SUB_CALL_ID)).set(SUB_CALL_ID, id)
    renamed.set(stored, { id, by, copies })
  }

  function inspectSettle(event: Event): void {
    const { data } = event
    if (!running.has(data.subCallId)) followRename(event, 'subCallId')
    if (!running.has(data.subCallId)) {
      const mend = unpaired('PTC dispatch has no unique start')
      if (roots.has(data.subCallId)) return void mend.remove()
      const late = check.ahead((next) => next.type === START && next.data.subCallId === data.subCallId)
      const alike = [...running.values()].find((start) => sameWork(start.data, data))
      if (late) mend.pull(late)
      else if (alike) mend.set(SUB_CALL_ID, alike.data.subCallId!)
      else {
        if (!isText(data.subCallId)) mend.set(SUB_CALL_ID, `${INVENTED_ID}subCallId-${event.ref.origin}`)
        const members = [...REPEATED_MEMBERS, 'subCallId'].filter((key) => key in data)
        mend.insert({ type: START, data: Object.fromEntries(members.map((key) => [key, data[key]])) })
      }
    }
    const start = running.get(data.subCallId)
    for (const key of start ? REPEATED_MEMBERS : []) {
      const value = start!.data[key]
      if (isDeepStrictEqual(value, data[key])) continue
      const mend = start!.editedBy ? check.extend(start!.editedBy) : unpaired('PTC dispatch does not match its start')
      if (value === undefined) mend.set(['data', key], data[key]!, start!.ref)
      else mend.set(['data', key], value)
    }
  }

  return {
    types: [START, SETTLE],
    inspect: (event) => (event.type === START ? inspectStart(event) : inspectSettle(event)),
    fold(event): void {
      const { subCallId, rootCallId } = event.data
      if (event.type === SETTLE) return void running.delete(subCallId)
      roots.set(subCallId, rootCallId)
      running.set(subCallId, event)
    },
  }
}
