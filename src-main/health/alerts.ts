import type { Alert, EndedAlert, EndReason, Moment, Vitals } from '#shared/health.ts'
import { asObject, type JsonObject } from '#shared/json.ts'
import { keepLatest } from '#shared/latest.ts'
import { answeredCallId, textOf } from '../view/message.ts'
import { outcomeOf, shorten, targetsOf } from './outcome.ts'

const STREAK_FROM = 2
const LONG_TASK_FROM_MS = 300_000
const LONG_TASK_UNTIL_MS = 1_800_000
const STREAK_LINGERS_MS = 600_000
/** So that a log of unanswered calls cannot fill the memory. */
const MAX_OPEN = 5000
const MAX_TARGETS = 5
const MAX_ENDED = 8

interface Call {
  tool: string
  targets: string[]
  turn: number
}

interface Streak {
  alert: Alert
  turn: number
  /** Set once its turn has ended. */
  expiresAt?: number
}

const begin = (kind: Alert['kind'], tool: string, targets: string[], at: Moment): Alert => ({
  kind,
  tool,
  targets,
  count: 1,
  first: at,
  last: at,
  previousTurn: false,
})

/** Follows tools that keep failing in one way, and calls and jobs that have no end. */
export class AlertTracker {
  readonly #calls = new Map<string, Call>()
  /** By tool; the one that failed last comes last. */
  readonly #streaks = new Map<string, Streak>()
  readonly #tasks = new Map<string, Alert>()
  #ended: EndedAlert[] = []
  #turn = 0

  push(event: JsonObject, at: Moment): void {
    const data = asObject(event.data)
    switch (event.type) {
      case 'turn/start':
        this.#endTurn(at)
        this.#turn++
        return
      case 'turn/end':
        return this.#endTurn(at)
      case 'tool/call': {
        const call = { tool: shorten(textOf(data.name)), targets: targetsOf(data.arguments), turn: this.#turn }
        keepLatest(this.#calls, textOf(data.callId), call, MAX_OPEN)
        return keepLatest(
          this.#tasks,
          `call ${textOf(data.callId)}`,
          begin('long-task', call.tool, call.targets, at),
          MAX_OPEN,
        )
      }
      case 'tool/result':
        return this.#result(event, at)
      case 'job/registered': {
        const job = begin(
          'long-task',
          shorten(textOf(data.kind ?? 'job')),
          [shorten(textOf(data.label ?? data.jobId))],
          at,
        )
        return keepLatest(this.#tasks, `job ${textOf(data.jobId)}`, job, MAX_OPEN)
      }
      case 'job/settled':
        return this.#endTask(`job ${textOf(data.jobId)}`, 'settled', at)
    }
  }

  /** What cannot be read may have ended any streak. */
  interrupt(reason: 'integrity' | 'out-of-order', time: number): void {
    for (const tool of this.#streaks.keys()) this.#endStreak(tool, reason, time)
  }

  read(now: number): Pick<Vitals, 'alerts' | 'ended'> {
    const alerts: Alert[] = []
    const ended = [...this.#ended]
    const place = (alert: Alert, until: number, reason: EndReason): unknown =>
      now < until ? alerts.push(alert) : ended.push({ ...alert, reason, endedAt: until })
    for (const { alert, expiresAt = Infinity } of [...this.#streaks.values()].reverse())
      if (alert.count >= STREAK_FROM) place(alert, expiresAt, 'expired')
    for (const task of this.#tasks.values())
      if (now - task.first.time >= LONG_TASK_FROM_MS) place(task, task.first.time + LONG_TASK_UNTIL_MS, 'unconfirmed')
    return { alerts, ended: ended.sort((a, b) => b.endedAt - a.endedAt).slice(0, MAX_ENDED) }
  }

  #result(event: JsonObject, at: Moment): void {
    const callId = answeredCallId(event)
    const call = this.#calls.get(callId)
    if (!call) return
    this.#calls.delete(callId)
    this.#endTask(`call ${callId}`, 'settled', at)
    const { tool, targets, turn } = call
    const outcome = outcomeOf(event, tool)
    if (outcome.kind !== 'failure') return this.#endStreak(tool, outcome.kind, at.time)
    const alert = { ...begin('failures', tool, targets, at), failureClass: outcome.failureClass }
    if (turn !== this.#turn) return this.#archive(alert, 'late-turn', at.time)

    const earlier = this.#streaks.get(tool)
    if (earlier?.turn !== turn) this.#endStreak(tool, 'next-turn', at.time)
    else if (earlier.alert.failureClass !== alert.failureClass) this.#endStreak(tool, 'new-class', at.time)
    else {
      const { first, count } = earlier.alert
      const all = [...new Set([...earlier.alert.targets, ...targets])]
      Object.assign(alert, { first, count: count + 1, targets: all.slice(-MAX_TARGETS) })
    }
    keepLatest(this.#streaks, tool, { alert, turn }, MAX_OPEN)
  }

  #endTurn(at: Moment): void {
    for (const key of this.#tasks.keys()) this.#endTask(key, 'turn-ended', at)
    for (const streak of this.#streaks.values()) {
      streak.expiresAt ??= at.time + STREAK_LINGERS_MS
      streak.alert = { ...streak.alert, previousTurn: true }
    }
  }

  #endStreak(tool: string, reason: EndReason, time: number): void {
    const streak = this.#streaks.get(tool)
    this.#streaks.delete(tool)
    if (!streak || streak.alert.count < STREAK_FROM) return
    const { alert, expiresAt = Infinity } = streak
    this.#archive(alert, time < expiresAt ? reason : 'expired', Math.min(time, expiresAt))
  }

  #endTask(key: string, reason: EndReason, at: Moment): void {
    const task = this.#tasks.get(key)
    this.#tasks.delete(key)
    if (task && at.time - task.first.time >= LONG_TASK_FROM_MS) this.#archive({ ...task, last: at }, reason, at.time)
  }

  #archive(alert: Alert, reason: EndReason, endedAt: number): void {
    this.#ended = [{ ...alert, reason, endedAt }, ...this.#ended].slice(0, MAX_ENDED)
  }
}
