import { WorkbenchError } from '#shared/failures/index.ts'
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

/** A missing image does not stop a load. */
const hasAttachment = (): boolean => true

/** One reading of a log from its start, which goes on as the log grows. */
class Reading {
  readonly header: Header
  readonly tail: Tail
  readonly fold: VitalsFold
  readonly reread: Reread | undefined
  faults: Finding[] = []
  opens = true
  readonly #checker: Checker
  #knownSymptoms = ''

  constructor(file: StoredFile, header: Header, surroundings: Surroundings, reread: Reread | undefined) {
    this.reread = reread
    this.header = header
    this.tail = new Tail(file)
    this.fold = new VitalsFold(header.version)
    this.#checker = new Checker({ header, compressed: file.compressed, surroundings, hasAttachment })
  }

  #symptoms(): string {
    const { ledger, gate, outOfSequence } = this.#checker
    const errors = [...ledger.entries].filter(([, { finding }]) => isLasting(finding)).map(([key]) => key)
    return JSON.stringify([
      errors,
      gate.refused,
      outOfSequence,
      this.#checker.refusesEnd(),
      this.tail.damagedPlaces,
      this.tail.endsMidLine,
    ])
  }

  /** Takes in what was appended. True the first time, and whenever a new kind of fault has shown. */
  async advance(): Promise<boolean> {
    let damaged = this.tail.damagedPlaces
    for await (const rows of this.tail.appended()) {
      if (this.tail.damagedPlaces > damaged) this.fold.damage('bad-frame')
      damaged = this.tail.damagedPlaces
      // The checker mends rows in flight, so the fold sees them first.
      for (const row of rows) this.fold.push(row)
      this.#checker.push(rows)
    }
    this.#checker.drain()
    const before = this.#knownSymptoms
    this.#knownSymptoms = this.#symptoms()
    return this.#knownSymptoms !== before
  }
}

/**
 * Follows one log. An update costs what was appended. Only when the checker meets a new fault is the whole log
 * diagnosed, so that the user is told what a diagnosis would tell.
 */
export class Monitor {
  readonly #path: string
  #latest: Promise<Reading> | undefined
  #stamp: string | undefined

  constructor(path: string) {
    this.#path = path
  }

  /** Calls take turns. A failure stands until the file changes, so that a hopeless log is not read every second. */
  async update(surroundings: Surroundings, now: number): Promise<Health> {
    const path = this.#path
    const stamp = fileIdentity(path)
    if (!this.#latest || stamp !== this.#stamp) {
      const before = this.#latest?.catch(() => undefined)
      this.#latest = Promise.resolve(before).then((reading) => this.#catchUp(reading, surroundings))
      this.#stamp = stamp
    }
    const { header, fold, faults, opens, reread } = await this.#latest
    return { path, id: header.id, checkedAt: now, ...fold.read(now), faults, opens, reread }
  }

  async #catchUp(earlier: Reading | undefined, surroundings: Surroundings): Promise<Reading> {
    const reread = earlier?.tail.discontinuity()
    let reading = earlier
    if (!reading || reread) {
      const file = await openStored(this.#path)
      reading = new Reading(file, (await judgeHeader(file, surroundings)).header, surroundings, reread)
    }
    if (await reading.advance()) {
      const { findings, opens, failure } = await diagnoseLog(this.#path, surroundings)
      if (failure) throw new WorkbenchError(failure.code, failure.params)
      reading.faults = findings.filter(isLasting)
      reading.opens = opens !== false
    }
    return reading
  }
}
