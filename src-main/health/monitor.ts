import type { Finding } from '#shared/findings.ts'
import type { Health, Reread } from '#shared/health.ts'
import type { Header } from '../log/log.ts'
import { openStored, type StoredFile } from '../log/stored.ts'
import { diagnoseLog } from '../repair/plan.ts'
import { Checker } from '../rules/checker.ts'
import { judgeHeader } from '../rules/header.ts'
import type { Surroundings } from '../rules/rule.ts'
import { fileIdentity } from '../store/files.ts'
import { VitalsFold } from './fold.ts'
import { Tail } from './tail.ts'

/** In a log that is being written, a line without its end is only a write in progress. */
const isLasting = ({ severity, code }: Finding): boolean => severity === 'error' && code !== 'last-line-unterminated'

/** One reading of a log from its start, which goes on as the log grows. */
class Reading {
  readonly header: Header
  readonly tail: Tail
  readonly fold: VitalsFold
  readonly #checker: Checker

  constructor(file: StoredFile, header: Header, surroundings: Surroundings) {
    this.header = header
    this.tail = new Tail(file)
    this.fold = new VitalsFold(header.version)
    this.#checker = new Checker({ header, compressed: file.compressed, surroundings, hasAttachment: () => true })
  }

  /** Changes whenever a new kind of fault shows. */
  get symptoms(): string {
    const { ledger, gate, outOfSequence } = this.#checker
    const errors = [...ledger.entries].filter(([, { finding }]) => isLasting(finding)).map(([key]) => key)
    return JSON.stringify([errors, gate.refused, outOfSequence, this.tail.damagedPlaces, this.tail.endsMidLine])
  }

  async advance(): Promise<void> {
    let damaged = this.tail.damagedPlaces
    for await (const rows of this.tail.appended()) {
      if (damaged < (damaged = this.tail.damagedPlaces)) this.fold.damage('bad-frame')
      // The checker mends rows in flight, so the fold sees them first.
      for (const row of rows) this.fold.push(row)
      this.#checker.push(rows)
    }
    this.#checker.drain()
  }
}

/**
 * Follows one log. An update costs what was appended. Only when the checker meets a new fault is the whole log
 * diagnosed, so that the user is told what a diagnosis would tell.
 */
export class Monitor {
  readonly #path: string
  #reading: Reading | undefined
  #stamp: string | undefined
  #reread: Reread | undefined
  #judged: Pick<Health, 'faults' | 'opens'> & { symptoms?: string } = { faults: [], opens: true }
  #queue: Promise<unknown> = Promise.resolve()

  constructor(path: string) {
    this.#path = path
  }

  /** Calls take turns. After a failure the next call starts afresh. */
  update(surroundings: Surroundings, now: number): Promise<Health> {
    const update = this.#queue.then(() => this.#update(surroundings, now))
    this.#queue = update.catch(() => (this.#reading = undefined))
    return update
  }

  async #update(surroundings: Surroundings, now: number): Promise<Health> {
    const path = this.#path
    const stamp = fileIdentity(path)
    const reading = this.#reading && stamp === this.#stamp ? this.#reading : await this.#catchUp(surroundings)
    this.#stamp = stamp
    const { faults, opens } = this.#judged
    return {
      path,
      id: reading.header.id,
      checkedAt: now,
      ...reading.fold.read(now),
      faults,
      opens,
      reread: this.#reread,
    }
  }

  async #catchUp(surroundings: Surroundings): Promise<Reading> {
    const reread = this.#reading?.tail.discontinuity()
    if (!this.#reading || reread) {
      const file = await openStored(this.#path)
      this.#reading = new Reading(file, (await judgeHeader(file, surroundings)).header, surroundings)
      this.#judged.symptoms = undefined
      this.#reread = reread
    }
    const reading = this.#reading
    await reading.advance()
    const { symptoms } = reading
    if (symptoms !== this.#judged.symptoms) {
      const { findings, opens } = await diagnoseLog(this.#path, surroundings)
      this.#judged = { symptoms, faults: findings.filter(isLasting), opens: opens !== false }
    }
    return reading
  }
}
