import { isDeepStrictEqual } from 'node:util'
import { asArray, asObject, isCount, valueAt, type Json, type JsonObject } from '#shared/json.ts'
import { messagePath, replaceKeys, resultPath } from '../../log/events.ts'
import { refused } from '../refusals.ts'
import type { Event, RuleFactory } from '../rule.ts'

/** An offload names images of messages that the model still sees, each image once. */
export const offloads: RuleFactory = (check) => {
  const { state, version } = check
  if (version < 3) return undefined
  const [START] = replaceKeys(version)
  /** For each message with images, which of them are offloaded. */
  const images = new Map<Json | undefined, boolean[]>()

  function validTargets({ targets }: JsonObject): JsonObject[] {
    const seen = new Set<Json | undefined>()
    return asArray(targets).flatMap((target) => {
      const { seq, imageIndexes } = asObject(target)
      const offloaded = images.get(seq)
      if (!offloaded || seen.has(seq) || !state.isCitable(seq) || !state.surface.includes(seq as number)) return []
      seen.add(seq)
      const indexes = [...new Set(asArray(imageIndexes))].filter(isCount).filter((index) => offloaded[index] === false)
      return indexes.length > 0 ? [{ seq, imageIndexes: indexes.sort((a, b) => a - b) }] : []
    })
  }

  function noteImages({ type, value, ref }: Event): void {
    const content = valueAt(value, [...(type === 'tool/result' ? resultPath(version) : messagePath(type)), 'content'])
    const found = asArray(content)
      .map(asObject)
      .filter((block) => block.type === 'image')
    images.delete(asObject(value.surfaceOp)[START])
    // DSH cannot count the images of a message that holds a null block.
    if (found.length > 0 && !asArray(content).includes(null))
      images.set(
        ref.seq,
        found.map((block) => block.offloaded === true),
      )
  }

  return {
    types: ['image/offload', 'user/message', 'tool/result'],
    inspect({ type, value, data }): void {
      if (type !== 'image/offload') return
      const targets = validTargets(data)
      if (targets.length > 0 && isDeepStrictEqual(value.data, { targets })) return
      const dshSays = 'image/offload: target is not a current surface node, or its image does not exist'
      const mend = check.report(refused('stale-seq-reference', 'low', dshSays, ['data', 'targets']))
      if (targets.length > 0) mend.set(['data'], { targets })
      else mend.remove()
    },
    fold(event): void {
      if (event.type !== 'image/offload') return noteImages(event)
      for (const { seq, imageIndexes } of validTargets(event.data)) {
        for (const index of imageIndexes as number[]) images.get(seq)![index] = true
      }
    },
  }
}
