import { isText, toNumber, type Json, type JsonObject } from '#shared/json.ts'
import { refused } from '../refusals.ts'
import type { Event, Mend, RuleFactory } from '../rule.ts'
import { INVENTED_ID } from '../common/placeholders.ts'

const chainOf = ({ turn, step, provider, policyKey }: JsonObject): string =>
  JSON.stringify([turn, step, provider, policyKey])
const attemptKey = ({ retryId, retry }: JsonObject): string => JSON.stringify([retryId, retry])

/** Retries count up within a chain that keeps one id, and each starts at most once. */
export const retries: RuleFactory = (check) => {
  const chains = new Map<string, JsonObject>()
  const usedIds = new Set<Json | undefined>()
  const unstarted = new Map<string, Event>()
  let latest: Event | undefined
  const broken = (dshSays: string, key: string): Mend => {
    // The request header that a retry rests on may have gone with rows lost many turns ago.
    const follows = check.state.route.provider === undefined ? check.lastGap : undefined
    return check.report({ ...refused('retry-chain-broken', 'low', dshSays, ['data', key]), follows })
  }

  function inspectScheduled({ data, ref }: Event): void {
    const { provider } = check.state.route
    if (data.provider !== provider) {
      const mend = broken('llm/retry provider does not match the open request/header', 'provider')
      if (provider === undefined) return void mend.remove()
      mend.set(['data', 'provider'], provider)
    }
    const prior = chains.get(chainOf(data))
    const retry = prior ? toNumber(prior.retry) + 1 : 1
    if (data.retry !== retry) {
      const mend = broken('llm/retry skips its policy attempt sequence', 'retry').set(['data', 'retry'], retry)
      if (typeof data.maxRetries === 'number' && data.maxRetries < retry) mend.set(['data', 'maxRetries'], retry)
    }
    if (prior ? data.retryId !== prior.retryId : !isText(data.retryId) || usedIds.has(data.retryId)) {
      const id = prior?.retryId ?? `${INVENTED_ID}retry-${ref.origin}`
      broken('llm/retry must keep one retryId per policy chain', 'retryId').set(['data', 'retryId'], id)
    }
  }

  function inspectStarted({ data }: Event): void {
    const waiting = latest && unstarted.get(attemptKey(latest.data))
    const scheduled = unstarted.get(attemptKey(data)) ?? waiting
    const dshSays = 'llm/retry-started pairs no prior scheduled attempt'
    if (!scheduled) return void broken(dshSays, 'retry').remove()
    for (const key of ['retryId', 'retry', 'turn', 'step']) {
      if (data[key] === scheduled.data[key]) continue
      const mend = scheduled.editedBy ? check.extend(scheduled.editedBy) : broken(dshSays, key)
      mend.set(['data', key], scheduled.data[key]!)
    }
  }

  return {
    types: ['llm/retry', 'llm/retry-started'],
    inspect: (event) => (event.type === 'llm/retry' ? inspectScheduled(event) : inspectStarted(event)),
    fold(event): void {
      const { type, data } = event
      if (type !== 'llm/retry') return void unstarted.delete(attemptKey(data))
      chains.set(chainOf(data), data)
      usedIds.add(data.retryId)
      unstarted.set(attemptKey(data), (latest = event))
    },
  }
}
