import { asObject } from '#shared/json.ts'
import type { Log } from '../log/log.ts'
import { DELIVERY_MARKER } from '../log/references.ts'
import { isInheritedMarker } from '../rules/lifecycle/seed.ts'
import { ANY_EVENT, CHUNK_TYPES, HEADER_ROW, type Event } from '../rules/rule.ts'
import type { TransformRule } from './index.ts'

/** State that outlives the turn it was set in. */
const STANDING = new Set([
  'agent-preset/selected',
  'approval/policy',
  'goal/change',
  'model/selection',
  'permission/preset',
  'plan/mode',
  'sandbox/mode',
  'schedule/change',
  'session/title',
  'subagent/descriptor',
  'subagent/model-selection-policy',
  'todo/write',
  'working-directory/change',
])

/** DSH logs these only when they change, so the first kept step needs the latest of each. */
const CARRIED = ['system/message', 'request/header', 'request/context']

async function countTurns(log: Log): Promise<number> {
  let turns = 0
  for await (const rows of log.rows()) turns += rows.filter(({ value }) => asObject(value).type === 'turn/start').length
  return turns
}

/** The session under a new id, with all of its turns or the last ones. The rules mend what cited the dropped part. */
export async function copy(log: Log, id: string, keepLastTurns?: number): Promise<TransformRule> {
  const droppedTurns = keepLastTurns === undefined ? 0 : Math.max(0, (await countTurns(log)) - keepLastTurns)
  return ({ state }, change) => {
    const whole = change(HEADER_ROW).setHeader('id', id)
    const carried = new Map<string, Event>()
    let phase: 'dropping' | 'cut' | 'awaiting-step' | 'in-first-step' | 'keeping' =
      droppedTurns > 0 ? 'dropping' : 'keeping'

    function drop(event: Event): void {
      const { type, ref } = event
      if (STANDING.has(type) || isInheritedMarker(event)) return
      const carries = CARRIED.includes(type) && (type !== 'system/message' || ref.seq === state.head)
      const leaving = carries ? carried.get(type) : event
      if (leaving) whole.remove(leaving.ref)
      if (carries) carried.set(type, event)
    }

    function carryBefore({ ref }: Event): void {
      for (const { type, value, ref: from } of CARRIED.flatMap((type) => carried.get(type) ?? [])) {
        const moved = { ...value }
        if (type === 'system/message') moved.surfaceOp = 'append'
        delete moved.sourceEventSeqs
        whole.move(from, moved, ref)
      }
      carried.clear()
    }

    // Edits are made when folding, so that the other rules still see the log as it is.
    return {
      types: [ANY_EVENT, ...CHUNK_TYPES],
      fold(event): void {
        const { type, ref } = event
        if (phase === 'dropping' && state.turn > droppedTurns) phase = 'cut'
        if (phase === 'cut') {
          whole.gap(ref)
          phase = 'awaiting-step'
        }
        if (phase === 'in-first-step') {
          carryBefore(event)
          phase = 'keeping'
        }
        if (phase === 'dropping') drop(event)
        else if (type === DELIVERY_MARKER) whole.remove(ref)
        if (phase === 'dropping' && type === 'turn/end' && state.nextTurn > droppedTurns) phase = 'cut'
        if (phase === 'awaiting-step' && type === 'step/start') phase = 'in-first-step'
      },
      finish(): void {
        for (const { ref } of carried.values()) whole.remove(ref)
      },
    }
  }
}
