import { basename } from 'node:path'
import type { Listing } from '#shared/contract/sessions.ts'
import { WorkbenchError, toFailure, type Failure } from '#shared/failures/index.ts'
import type { Location, Session } from '#shared/sessions.ts'
import { parseGenerationName } from '../log/names.ts'
import { withOpinion, type Opinion, type VerifiedSession } from '../referee/opinion.ts'
import type { Referee } from '../referee/protocol.ts'
import type { RefereeRefusal } from '../rules/rule.ts'
import { fileIdentity } from '../store/files.ts'
import { withStoreFindings } from '../store/session.ts'
import { drain, type Context } from './context.ts'
import { Scanner, type ScanOptions } from './scan.ts'
import type { KeyedSession } from './keyed-session.ts'
import type { DiagnosisRecord, Survey } from './tasks/survey.ts'

type DiagnoseOptions = Pick<ScanOptions, 'signal' | 'background' | 'delayMs'> & { onSession?(session: Session): void }

/** The sessions of one folder or file as last listed, and what is known of each. */
export class OpenLocation {
  /** Called after each listing that differs from the one before. */
  onChange: (() => void) | undefined
  warnings: Failure[] = []
  readonly #context: Context
  readonly #scanner: Scanner
  readonly #place: string | Location
  readonly #diagnoses = new Map<string, DiagnosisRecord>()
  /** By key, the rows that only the referee refuses. */
  readonly #refusals = new Map<string, RefereeRefusal>()
  #survey: Survey | undefined
  #byPath = new Map<string, KeyedSession>()
  #lastRefresh: Promise<unknown> = Promise.resolve()

  constructor(context: Context, place: string | Location) {
    this.#context = context
    this.#scanner = new Scanner(context)
    this.#place = place
  }

  get survey(): Survey {
    if (!this.#survey) throw new WorkbenchError('nothing-open')
    return this.#survey
  }

  get listing(): Listing {
    const { location, sessions, findings } = this.survey
    return { location, entries: sessions.map(({ entry }) => entry), storeFindings: findings, warnings: this.warnings }
  }

  find(path: string): KeyedSession | undefined {
    const session = this.#byPath.get(path)
    const refusal = session && this.#refusals.get(session.key)
    return refusal ? { ...session, surroundings: { ...session.surroundings, refusal } } : session
  }

  stored(path: string): KeyedSession {
    const session = this.find(path)
    if (!session) throw new WorkbenchError('outside-location', { path })
    return session
  }

  /** The session as it is on disk now; the location is listed again if its log has changed. */
  async current(path: string): Promise<KeyedSession> {
    const { identity, entry } = this.stored(path)
    if (!identity.includes(String(fileIdentity(entry.path)))) await this.refresh()
    return this.stored(path)
  }

  /** Undefined until it has been diagnosed. */
  known(stored: KeyedSession): Session | undefined {
    const diagnosis = stored.failure ? undefined : this.#diagnoses.get(stored.key)?.diagnosis
    return stored.failure || diagnosis ? withStoreFindings(stored, diagnosis) : undefined
  }

  /** Lists again. Listings run one after another, so an older one never replaces a newer. */
  refresh(): Promise<void> {
    const refreshed = this.#lastRefresh.then(() => this.#list())
    this.#lastRefresh = refreshed.catch(() => undefined)
    return refreshed
  }

  /** Checks those of the sessions that are not known yet. Sessions that a cancelled run did not reach are left out. */
  async diagnose(sessions: KeyedSession[], options: DiagnoseOptions = {}): Promise<Session[]> {
    const results = new Map(sessions.map((session) => [session, this.known(session)]))
    const waiting = sessions.filter((session) => !results.get(session))
    const takeIfKnown = (stored: KeyedSession): boolean => {
      const session = this.known(stored)
      results.set(stored, session)
      if (session) options.onSession?.(session)
      return session !== undefined
    }
    await this.#scanner.scan(waiting, {
      ...options,
      cacheFile: this.survey.cacheFile,
      takeIfKnown,
      onDiagnosis: (stored, diagnosis, inputs) => {
        this.#diagnoses.set(stored.key, { key: stored.key, diagnosis, inputs })
        takeIfKnown(stored)
      },
    })
    return [...results.values()].filter((session) => session !== undefined)
  }

  /** Diagnoses files that have just been written, by path. */
  async rescan(paths: string[]): Promise<Map<string, Session>> {
    await this.refresh()
    const published = [...new Set(paths)]
    const sessions = await this.diagnose(published.flatMap((path) => this.find(path) ?? []))
    // A repair can move a log out of the folder that is open, or publish a new one beside it.
    for (const path of published.filter((each) => !this.find(each) && parseGenerationName(basename(each)))) {
      const elsewhere = new OpenLocation(this.#context, path)
      await elsewhere.refresh().catch(() => undefined)
      const moved = elsewhere.find(path)
      if (moved) sessions.push(...(await elsewhere.diagnose([moved])))
    }
    return new Map(sessions.map((session) => [session.path, session]))
  }

  /** Adds the installed DSH's opinion, where there is one and the log has rows to give it. */
  async verify(sessions: Session[]): Promise<VerifiedSession[]> {
    const { run, lanes } = this.#context
    const referee = await this.#context.referee()
    if (!referee) return sessions
    const opinions = new Map<string, Opinion | undefined>()
    const readable = sessions.filter(({ opens, failure, formatVersion }) => {
      return opens !== null && !failure && formatVersion <= referee.formatVersion
    })
    await drain(readable, lanes, async ({ path }) => {
      const asked = run('consult', { referee, path, childLogs: this.stored(path).childLogs }, { background: true })
      opinions.set(path, await asked.catch((error: unknown) => ({ failure: toFailure(error) })))
    })
    const verified: VerifiedSession[] = []
    for (const session of sessions) {
      const opinion = opinions.get(session.path)
      const pinned = session.opens && opinion && 'row' in opinion ? await this.#pin(session.path, referee) : undefined
      verified.push(withOpinion(pinned ?? session, referee, opinion))
    }
    return verified
  }

  /** Where the referee accepts a log without the rows that it threw on, setting those aside becomes its repair. */
  async #pin(path: string, referee: Referee): Promise<Session | undefined> {
    const session = this.stored(path)
    const found = await this.#context.run('pinRefusal', { referee, session }).catch(() => undefined)
    if (!found) return undefined
    const { key } = session
    this.#refusals.set(key, found.refusal)
    this.#diagnoses.set(key, { key, inputs: this.#diagnoses.get(key)?.inputs ?? [], diagnosis: found.diagnosis })
    return this.known(session)
  }

  async #list(): Promise<void> {
    const { dataFolder, runLight } = this.#context
    const referee = await this.#context.referee().catch(() => undefined)
    const place = this.#survey?.location ?? this.#place
    const withInputs = this.#diagnoses.values().filter(({ inputs }) => inputs.length > 0)
    const consulted = new Map(withInputs.map(({ key, inputs }) => [key, inputs]))
    const request = { place, dataFolder, consulted, knownTypes: referee?.knownTypes, since: this.#survey?.digest }
    const onUpdate = (records: DiagnosisRecord[]): void => {
      for (const record of records) if (!this.#diagnoses.has(record.key)) this.#diagnoses.set(record.key, record)
    }
    const survey = await runLight('survey', request, { onUpdate })
    if (!survey) return
    this.#survey = survey
    this.#byPath = new Map(survey.sessions.map((session) => [session.entry.path, session]))
    const keys = new Set(survey.sessions.flatMap(({ key, outdated }) => (outdated ? [] : key)))
    for (const key of this.#diagnoses.keys()) if (!keys.has(key)) this.#diagnoses.delete(key)
    this.onChange?.()
  }
}
