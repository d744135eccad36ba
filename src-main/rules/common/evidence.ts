import { asObject, isInteger, isText, type Json, type JsonObject } from '#shared/json.ts'
import type { Check, Event, Rule, RuleFactory } from '../rule.ts'
import { Inbox } from './inbox.ts'

/** Stands in for a name that the log no longer holds. */
export const UNKNOWN = 'unknown'

/** What the rows so far can tell about a member that a later row has lost. */
export class Evidence {
  time: number
  /** The `header` of the latest request. */
  request: JsonObject | undefined
  compactionOpen = false
  /** The stored row that the rules are looking at. */
  inspected: Event | undefined
  /** Whether the open turn has a message from a person. */
  personSpoke = false
  readonly inbox = new Inbox()

  constructor(createdAt: number) {
    this.time = createdAt
  }
}

const byCheck = new WeakMap<Check, Evidence>()

/** The evidence of one pass, shared by its rules. */
export const evidenceOf = (check: Check): Evidence =>
  byCheck.getOrInsertComputed(check, () => new Evidence(check.header.createdAt))

export const gatherEvidence: RuleFactory = (check): Rule | undefined => {
  const evidence = evidenceOf(check)
  return {
    inspect(event): void {
      evidence.inspected = event
    },
    fold(event): void {
      const { type, data, value } = event
      if (isInteger(value.time)) evidence.time = value.time
      if (type === 'request/header') evidence.request = asObject(data.header)
      else if (type === 'agent/inbox/spliced') evidence.inbox.splice(event)
      else if (type === 'compaction/start') evidence.compactionOpen = true
      else if (type === 'compaction/end' || type === 'session/end-seed') evidence.compactionOpen = false
      else if (type === 'user/message') {
        evidence.inbox.deliver(data)
        evidence.personSpoke ||= asObject(data.source).kind === 'user'
      } else if (type === 'turn/end') {
        evidence.inbox.claimed = []
        evidence.personSpoke = false
      }
    },
  }
}

const hasRoute = ({ provider, model }: JsonObject): boolean => isText(provider) && isText(model)

/** `holder` with a provider and a model: its own where it has them, otherwise those of the requests around it. */
export function withRoute(check: Check, holder: JsonObject): JsonObject {
  if (hasRoute(holder)) return holder
  const routeIn = (data: JsonObject): JsonObject => (data.message ? asObject(asObject(data.message).source) : data)
  const next = check.ahead(
    ({ type, data }) => (type === 'request/context' || type === 'assistant/message') && hasRoute(routeIn(data)),
    ({ type }) => type === 'step/end' || type === 'request/header',
  )
  const witnesses = [holder, routeIn(next?.data ?? {}), asObject(evidenceOf(check).request?.config)]
  const known = (key: string): Json => witnesses.map((witness) => witness[key]).find(isText) ?? UNKNOWN
  return { ...holder, provider: known('provider'), model: known('model') }
}
