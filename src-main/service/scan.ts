import { setTimeout as sleep } from 'node:timers/promises'
import { toFailure } from '#shared/failures/index.ts'
import { unchecked, type Diagnosis } from '#shared/sessions.ts'
import { drain, type Context } from './context.ts'
import type { Inputs } from '../store/inputs.ts'
import type { KeyedSession } from './keyed-session.ts'
import type { DiagnosisRecord } from './tasks/survey.ts'

/** A task for each small session would cost more in messages than in checking. */
const BATCH = { sessions: 24, bytes: 2_000_000 }

export interface ScanOptions {
  cacheFile: string
  signal?: AbortSignal
  background?: boolean
  delayMs?: number
  /** Asked when a session's turn has come: another caller may have had it diagnosed meanwhile. */
  takeIfKnown(session: KeyedSession): boolean
  onDiagnosis(session: KeyedSession, diagnosis: Diagnosis, inputs: Inputs): void
}

function inBatches(sessions: KeyedSession[]): KeyedSession[][] {
  const batches: KeyedSession[][] = []
  let bytes = Infinity
  for (const session of sessions) {
    bytes += session.entry.size
    if (bytes > BATCH.bytes || batches.at(-1)!.length === BATCH.sessions) {
      batches.push([])
      bytes = session.entry.size
    }
    batches.at(-1)!.push(session)
  }
  return batches
}

/** Diagnoses sessions for several callers at once, and none twice. */
export class Scanner {
  readonly #context: Pick<Context, 'run' | 'lanes'>
  /** By key, the batch that a session is in while a worker has it. */
  readonly #underWay = new Map<string, Promise<unknown>>()

  constructor(context: Pick<Context, 'run' | 'lanes'>) {
    this.#context = context
  }

  /** Takes the sessions in the order given. When a worker dies, only the session it was on is left unchecked. */
  async scan(sessions: KeyedSession[], options: ScanOptions): Promise<void> {
    const queue = inBatches(sessions)
    if (options.delayMs && queue.length > 0) await sleep(options.delayMs)
    await drain(queue, this.#context.lanes, async (wanted) => {
      const others = (): Promise<unknown>[] => wanted.flatMap(({ key }) => this.#underWay.get(key) ?? [])
      while (others().length > 0) await Promise.all(others())
      const batch = wanted.filter((session) => !options.takeIfKnown(session))
      if (batch.length === 0) return
      const keys = batch.map(({ key }) => key)
      const work = this.#check(batch, queue, options).finally(() => keys.forEach((key) => this.#underWay.delete(key)))
      for (const key of keys) this.#underWay.set(key, work)
      await work
    })
  }

  async #check(batch: KeyedSession[], queue: KeyedSession[][], options: ScanOptions): Promise<void> {
    const { cacheFile, signal, background } = options
    const jobs = batch.map(({ key, entry, surroundings }) => ({ key, path: entry.path, surroundings }))
    const onUpdate = ({ diagnosis, inputs }: Omit<DiagnosisRecord, 'key'>): void =>
      options.onDiagnosis(batch.shift()!, diagnosis, inputs)
    try {
      await this.#context.run('diagnose', { jobs, cacheFile }, { signal, background, onUpdate })
    } catch (error) {
      const failure = toFailure(error)
      if (failure.code === 'cancelled') return void queue.splice(0)
      if (batch.length) onUpdate({ diagnosis: unchecked(failure), inputs: [] })
      if (batch.length) queue.unshift(batch)
    }
  }
}
