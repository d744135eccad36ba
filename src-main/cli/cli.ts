import { EventEmitter } from 'node:events'
import { existsSync } from 'node:fs'
import type { WorkbenchEvents } from '#shared/contract/index.ts'
import type { Listing } from '#shared/contract/sessions.ts'
import { safeJson, safeLine } from '#shared/controls.ts'
import { WorkbenchError, describeFailure } from '#shared/failures/index.ts'
import { fill, type Language, type Params, type Translated } from '#shared/language.ts'
import type { Location, SessionEntry } from '#shared/sessions.ts'
import { defaultRoot } from '../store/locate.ts'
import { createWorkbench, type Workbench } from '../workbench.ts'
import type { Pool } from '../worker/pool.ts'
import type { Tasks } from '../worker/tasks.ts'
import { paint, type Line } from './terminal.ts'

/** The options that every command takes. */
export interface CommonOptions {
  json?: boolean
  root?: string
  dshHome?: string
  /** An installed DSH to ask; false for `--no-referee`. */
  referee?: string | false
}

/** Some sessions of one location, which stays open until the next selection is taken. */
export interface Selection {
  listing: Listing
  entries: SessionEntry[]
  /** A whole store was named, so its own faults belong to the selection. */
  whole: boolean
}

const withoutPrefix = (id: string): string => id.replace(/^session-/, '')

/** Ids work with or without `session-`; an exact match wins. */
export function matchId<Item>(items: Item[], name: string, idOf: (item: Item) => string): Item[] {
  const exact = items.filter((item) => idOf(item) === name)
  return exact.length ? exact : items.filter((item) => withoutPrefix(idOf(item)) === withoutPrefix(name))
}

/** A bare word is an id, even if a folder here has that name; `./name` means the folder. */
export const isPath = (name: string): boolean => /[\\/]|\.jsonl(\.zstd)?$|^\.\.?$/.test(name)

/** What a command is given: the workbench, the chosen store, and the terminal. */
export class Cli {
  readonly options: CommonOptions
  readonly language: Language
  readonly #events = new EventEmitter()
  readonly #pool: Pool<Tasks>
  #workbench: Workbench | undefined

  constructor(options: CommonOptions, language: Language, pool: Pool<Tasks>) {
    this.options = options
    this.language = language
    this.#pool = pool
  }

  get workbench(): Workbench {
    const { referee } = this.options
    return (this.#workbench ??= createWorkbench({
      referee: referee === false ? false : { path: referee },
      blocking: true,
      pool: this.#pool,
      emit: (name, payload) => void this.#events.emit(name, payload),
    }))
  }

  /** The sessions folder that options and environment choose. Throws if there is none. */
  get root(): string {
    const { root, path } = this.#store()
    return root ?? path
  }

  on<Name extends keyof WorkbenchEvents>(name: Name, listener: (payload: WorkbenchEvents[Name]) => void): void {
    this.#events.on(name, listener)
  }

  /** Lists the chosen root, without diagnosing or watching it. */
  openRoot(): Promise<Listing> {
    return this.#list(this.#store())
  }

  /** Opens, one after another, the locations that these ids and paths lie in. No name means the whole root. */
  async *select(names: string[]): AsyncIterable<Selection> {
    const paths = new Set(names.filter(isPath))
    const ids = names.filter((name) => !paths.has(name))
    if (ids.length || !names.length) {
      const listing = await this.openRoot()
      const entries = ids.length ? [...new Set(ids.map((id) => this.#find(listing, id)))] : listing.entries
      yield { listing, entries, whole: !ids.length }
    }
    for (const path of paths) {
      const listing = await this.#list(path)
      yield { listing, entries: listing.entries, whole: ['home', 'root'].includes(listing.location.kind) }
    }
  }

  /** Opens the location of one session, named by id or path. */
  async openSession(name: string): Promise<SessionEntry> {
    const entries = (await Array.fromAsync(this.select([name]))).flatMap((selection) => selection.entries)
    if (entries.length !== 1) throw new WorkbenchError('needs-one-session', { count: entries.length })
    return entries[0]!
  }

  text(translated: Translated, params: Params = {}): string {
    return fill(translated[this.language], params)
  }

  /** Prints `value` as one line with `--json`, and otherwise the lines, made safe for a terminal. */
  print(value: unknown, lines: () => Line[]): void {
    const output = this.options.json ? [safeJson(value)] : lines().map(paint)
    process.stdout.write(output.map((line) => `${line}\n`).join(''))
  }

  async close(): Promise<void> {
    await this.#workbench?.close()
  }

  #store(): Location {
    return defaultRoot({ root: this.options.root, home: this.options.dshHome })
  }

  async #list(place: string | Location): Promise<Listing> {
    await this.workbench.referee()
    const listing = await this.workbench.list(place)
    for (const warning of listing.warnings)
      process.stderr.write(`${safeLine(describeFailure(warning, this.language))}\n`)
    return listing
  }

  #find({ entries, location }: Listing, name: string): SessionEntry {
    const found = matchId(entries, name, (entry) => entry.id)
    if (found.length === 1) return found[0]!
    if (!found.length && existsSync(name)) throw new WorkbenchError('name-is-path', { name })
    if (!found.length) throw new WorkbenchError('no-such-session', { name, path: location.path })
    throw new WorkbenchError('ambiguous-session', { name, paths: found.map((entry) => entry.path).join(', ') })
  }
}
