import { isDeepStrictEqual } from 'node:util'
import { asArray, asObject, isObject, type Json } from '#shared/json.ts'
import { blocksOf } from '../lifecycle/call-copies.ts'
import { refused } from '../refusals.ts'
import type { RuleFactory } from '../rule.ts'

const HEADER_SEQ = ['data', 'headerSeq']

/** The names that a request header declares exactly once, and completely. */
function declaredIn(header: Json | undefined): (Json | undefined)[] {
  const byName = Map.groupBy(asArray(asObject(header).tools).map(asObject), ({ name }) => name)
  return [...byName].flatMap(([name, [tool, twin]]) =>
    !twin && typeof tool!.description === 'string' && isObject(tool!.parameters) ? [name] : [],
  )
}

/** A developer message that adds a tool points at the request header which declares it. */
export const declarations: RuleFactory = (check) => {
  if (check.version < 4) return undefined
  const headers = new Map<Json | undefined, (Json | undefined)[]>()
  let latest: (Json | undefined)[] = []
  return {
    types: ['request/header', 'developer/message'],
    inspect(event): void {
      const { headerSeq } = event.data
      if (event.type !== 'developer/message' || headerSeq === undefined) return
      const additions = [...blocksOf(event).entries()].filter(([, { type }]) => type === 'tool-addition')
      const undeclared = (names: (Json | undefined)[] = []): typeof additions =>
        additions.filter(([, { toolName }]) => !names.includes(toolName))
      const missing = undeclared(headers.get(headerSeq))
      if (missing.length === 0) return
      const dshSays = headers.has(headerSeq)
        ? `developer/message tool-addition ${JSON.stringify(missing[0]![1].toolName)} must name exactly one tool in headerSeq ${headerSeq as number}`
        : 'developer/message headerSeq must reference an earlier request/header'
      const mend = check.report(refused('tool-declaration-mismatch', 'medium', dshSays, HEADER_SEQ))
      const [fitting] = [...headers].findLast(([, names]) => undeclared(names).length === 0) ?? []
      if (fitting !== undefined) return void mend.set(HEADER_SEQ, fitting)
      for (const [at] of missing.toReversed()) mend.unset(['data', 'message', 'content', at])
      if (missing.length === additions.length) mend.unset(HEADER_SEQ)
    },
    fold({ type, data, ref }): void {
      if (type !== 'request/header') return
      const names = declaredIn(data.header)
      // Thousands of headers repeat one list.
      if (!isDeepStrictEqual(names, latest)) latest = names
      headers.set(ref.seq, latest)
    },
  }
}
