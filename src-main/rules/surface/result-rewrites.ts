import { hash } from 'node:crypto'
import { isDeepStrictEqual } from 'node:util'
import { asArray, asObject, isObject, type Json, type JsonObject, type JsonPath } from '#shared/json.ts'
import { messageOf, replaceKeys } from '../../log/events.ts'
import { expandSources } from '../../log/references.ts'
import { refused } from '../refusals.ts'
import type { Event, Mend, RowRef, RuleFactory } from '../rule.ts'
import { appendInstead, cover } from './replacements.ts'

interface Original {
  row: RowRef
  /** What a replacement must repeat, level by level. */
  levels: JsonObject[]
  /** `meta` can be as large as the output, so only its digest is kept. */
  meta: string | undefined
  editedBy: Mend | undefined
}

const LEVELS: JsonPath[] = [['data'], ['data', 'message'], ['data', 'message', 'content', 0]]
const META = ['data', 'meta']
const SLACK = 256

const inKeyOrder = (_: string, value: Json): Json =>
  isObject(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value
const digestOf = (meta: Json | undefined): string | undefined =>
  meta === undefined ? undefined : hash('sha1', JSON.stringify(meta, inKeyOrder), 'base64')

function levelsOf({ data, value }: Event, version: number): JsonObject[] {
  const message = messageOf(value)
  const levels: JsonObject[] = [
    { ...data, message: undefined, meta: undefined },
    { ...message, content: undefined },
  ]
  return version >= 4 ? levels : [...levels, { ...asObject(asArray(message.content)[0]), content: undefined }]
}

/** A tool result may replace one current result, and may change nothing but its content. */
export const resultRewrites: RuleFactory = (check) => {
  const { state, version } = check
  const [START, END] = replaceKeys(version)
  const originals = new Map<Json | undefined, Original>()

  /** Only a result on the surface can be replaced, so memory need not grow with the log. */
  function forgetShadowed(): void {
    const current = new Set<Json | undefined>(state.surface)
    for (const seq of originals.keys()) if (!current.has(seq)) originals.delete(seq)
  }

  function findTarget(event: Event): Original | undefined {
    const operation = asObject(event.value.surfaceOp)
    const isCurrent = (seq: Json | undefined): boolean => state.isCitable(seq) && originals.has(seq)
    if (
      operation[START] === operation[END] &&
      isCurrent(operation[START]) &&
      state.surface.includes(operation[START] as number)
    ) {
      return originals.get(operation[START])
    }
    const { id } = messageOf(event.value)
    const named = new Set([operation[START], operation[END], ...expandSources(event.value.sourceEventSeqs)])
    const seq =
      state.surface.findLast((node) => id !== undefined && originals.get(node)?.levels[1]!.id === id) ??
      state.surface.findLast((node) => named.has(node) && originals.has(node) && id === undefined)
    const dshSays = 'tool/result surface replacement must target a current tool/result'
    if (seq === undefined) appendInstead(check, dshSays)
    else cover(check, check.report(refused('surface-replace-invalid', 'low', dshSays, ['surfaceOp'])), event, [seq])
    return originals.get(seq)
  }

  return {
    types: ['tool/result'],
    inspect(event): void {
      const original = isObject(event.value.surfaceOp) ? findTarget(event) : undefined
      if (!original) return
      const mend = (path: JsonPath): Mend =>
        original.editedBy
          ? check.extend(original.editedBy)
          : check.report(
              refused(
                'surface-replace-invalid',
                'medium',
                'tool/result surface replacement may change only content',
                path,
              ),
            )
      const wrapped = version >= 4 || asObject(asArray(messageOf(event.value).content)[0]).type === 'tool-result'
      for (const [depth, members] of levelsOf(event, version)
        .slice(0, wrapped ? undefined : 2)
        .entries()) {
        const wanted = original.levels[depth]!
        for (const key of new Set([...Object.keys(members), ...Object.keys(wanted)])) {
          const path = [...LEVELS[depth]!, key]
          if (isDeepStrictEqual(members[key], wanted[key])) continue
          if (wanted[key] === undefined) mend(path).unset(path)
          else mend(path).set(path, wanted[key])
        }
      }
      if (digestOf(event.data.meta) === original.meta) return
      const dropping = mend(META).unset(META)
      if (original.meta !== undefined) dropping.unset(META, original.row)
      original.meta = undefined
    },
    fold(event): void {
      const { ref, value, data, editedBy } = event
      originals.delete(asObject(value.surfaceOp)[START])
      if (originals.size > 2 * state.surface.length + SLACK) forgetShadowed()
      originals.set(ref.seq, { row: ref, levels: levelsOf(event, version), meta: digestOf(data.meta), editedBy })
    },
  }
}
