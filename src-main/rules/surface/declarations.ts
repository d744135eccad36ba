import { isDeepStrictEqual } from 'node:util'
import { asArray, asObject, isCount, isObject, type Json } from '#shared/json.ts'
import { messageOf } from '../../log/events.ts'
import { blocksOf } from '../common/call-copies.ts'
import { refused } from '../refusals.ts'
import type { Check, Event, Fault, RuleFactory } from '../rule.ts'

const HEADER_SEQ = ['data', 'headerSeq']
const CONTENT = ['data', 'message', 'content']

const mismatch = (dshSays: string): Fault => refused('tool-declaration-mismatch', 'medium', dshSays, HEADER_SEQ)

/** The names that a request header declares exactly once, and completely. */
function declaredIn(header: Json | undefined): (Json | undefined)[] {
  const tools = asArray(asObject(header).tools)
  // DSH's search of the list stops at a null.
  if (tools.includes(null)) return []
  const byName = Map.groupBy(tools.map(asObject), ({ name }) => name)
  return [...byName].flatMap(([name, [tool, twin]]) =>
    !twin && typeof tool!.description === 'string' && isObject(tool!.parameters) ? [name] : [],
  )
}

/** DSH reads the type of every block in a message that has a `headerSeq`. */
function dropNullBlocks(check: Check, { value }: Event): void {
  const blocks = asArray(messageOf(value).content)
  if (!blocks.includes(null)) return
  const fault = refused('message-content-invalid', 'low', "Cannot read properties of null (reading 'type')", CONTENT)
  check.report(fault).set(
    CONTENT,
    blocks.filter((block) => block !== null),
  )
}

/** A developer message points at a request header exactly when it adds a tool, and that header declares the tool. */
export const declarations: RuleFactory = (check) => {
  if (check.version < 4) return undefined
  const headers = new Map<Json | undefined, (Json | undefined)[]>()
  let latest: (Json | undefined)[] = []
  return {
    types: ['request/header', 'developer/message'],
    inspect(event): void {
      const { headerSeq } = event.data
      if (event.type !== 'developer/message') return
      if (headerSeq !== undefined) dropNullBlocks(check, event)
      const additions = [...blocksOf(event).entries()].filter(([, { type }]) => type === 'tool-addition')
      const follows = event.editedBy?.findingId
      if (additions.length === 0 && headerSeq !== undefined) {
        const fault = mismatch('format v4 developer/message must omit headerSeq without tool additions')
        check.report({ ...fault, refusal: 'always', risk: 'low', follows }).unset(HEADER_SEQ)
      }
      const undeclared = (names: (Json | undefined)[] = []): typeof additions =>
        additions.filter(([, { toolName }]) => !names.includes(toolName))
      const missing = undeclared(headers.get(headerSeq))
      if (missing.length === 0) return
      const dshSays = headers.has(headerSeq)
        ? `developer/message tool-addition ${JSON.stringify(missing[0]![1].toolName)} must name exactly one tool in headerSeq ${headerSeq as number}`
        : 'developer/message headerSeq must reference an earlier request/header'
      const mend = check.report(
        isCount(headerSeq)
          ? mismatch(dshSays)
          : { ...mismatch('developer/message headerSeq must be a non-negative safe integer'), refusal: 'always' },
      )
      const [fitting] = [...headers].findLast(([, names]) => undeclared(names).length === 0) ?? []
      if (fitting !== undefined) return void mend.set(HEADER_SEQ, fitting)
      for (const [at] of missing.toReversed()) mend.unset([...CONTENT, at])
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
