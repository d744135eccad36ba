import { setTimeout as sleep } from 'node:timers/promises'
import type { Session } from '#shared/sessions.ts'
import type { Emit } from './host.ts'
import type { OpenLocation } from './open-location.ts'
import { stateOf } from './keyed-session.ts'

const EVENT = { everyMs: 30, sessions: 200 }

/** Workers that start would take the cores from a window that is drawing the list. */
const DRAWING_MS = 100

/** Looking for changes takes at most about a twentieth of one core. */
const PAUSE = { minMs: 1000, maxMs: 15_000, timesTheWork: 20 }

/**
 * Keeps a front up to date with a location: streams its verdicts and follows changes on disk.
 * It compares listings instead of watching files: that needs no handle for each of thousands of folders, works on
 * network drives, and on Windows keeps no folder from being moved.
 */
export class Follower {
  readonly #location: OpenLocation
  readonly #emit: Emit
  readonly #stopped = new AbortController()
  readonly #outbox = new Map<string, Session>()
  /** By path, the state whose verdict has been sent or is on its way. */
  #states = new Map<string, string>()
  #timer: NodeJS.Timeout | undefined
  #scanning: Promise<void> = Promise.resolve()

  /** It does not look while `isWriting`, since it would see the workbench's own work half done. */
  constructor(location: OpenLocation, emit: Emit, isWriting: () => boolean) {
    this.#location = location
    this.#emit = emit
    location.onChange = (): void => {
      emit('listed', location.listing)
      this.#catchUp()
    }
    this.#catchUp()
    void this.#poll(isWriting)
  }

  send(session: Session): void {
    if (this.#stopped.signal.aborted) return
    this.#outbox.set(session.path, session)
    this.#timer ??= setTimeout(() => this.#flush(), EVENT.everyMs)
  }

  stop(): void {
    this.#location.onChange = undefined
    this.#stopped.abort()
    clearTimeout(this.#timer)
  }

  #flush(): void {
    const sessions = this.#outbox.values().take(EVENT.sessions).toArray()
    for (const { path } of sessions) this.#outbox.delete(path)
    this.#timer = this.#outbox.size ? setTimeout(() => this.#flush(), EVENT.everyMs) : undefined
    this.#emit('diagnosed', sessions)
  }

  #catchUp(): void {
    const { sessions } = this.#location.survey
    const states = new Map(sessions.map((session) => [session.entry.path, stateOf(session)]))
    const changed = sessions.filter(({ entry }) => this.#states.get(entry.path) !== states.get(entry.path))
    this.#states = states
    for (const session of changed.flatMap((stored) => this.#location.known(stored) ?? [])) this.send(session)
    const scan = this.#location.diagnose(changed, {
      signal: this.#stopped.signal,
      background: true,
      delayMs: DRAWING_MS,
      onSession: (session) => {
        // A session that has changed again meanwhile is in a later scan.
        if (this.#states.get(session.path) === states.get(session.path)) this.send(session)
      },
    })
    this.#scanning = Promise.all([this.#scanning, scan]).then(() => undefined)
  }

  async #poll(isWriting: () => boolean): Promise<void> {
    const { signal } = this.#stopped
    let workMs = 0
    await this.#scanning
    for (;;) {
      const pause = Math.min(Math.max(workMs * PAUSE.timesTheWork, PAUSE.minMs), PAUSE.maxMs)
      if (await sleep(pause, false, { signal }).catch(() => true)) return
      if (isWriting()) continue
      const start = performance.now()
      // A folder that is away for the moment, such as an unplugged drive, keeps its last listing.
      await this.#location.refresh().catch(() => undefined)
      await this.#scanning
      workMs = performance.now() - start
    }
  }
}
