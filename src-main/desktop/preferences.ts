import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { z } from 'zod'
import { settingsSchema } from '#shared/contract/desktop.ts'

const FORMAT_VERSION = 1

const bounds = z.object({ x: z.int(), y: z.int(), width: z.int().positive(), height: z.int().positive() })
export type Bounds = z.infer<typeof bounds>

const { shape } = settingsSchema

/** Each member has its default, so one damaged value costs no other. */
const preferencesSchema = z.object({
  language: shape.language.catch('system'),
  theme: shape.theme.catch('system'),
  recentPaths: shape.recentPaths.catch([]),
  panes: shape.panes.catch({}),
  refereePath: shape.refereePath.catch(null),
  useReferee: shape.useReferee.catch(true),
  windowBounds: bounds.optional().catch(undefined),
  maximized: z.boolean().catch(false),
  cardBounds: bounds.optional().catch(undefined),
})
type Values = z.infer<typeof preferencesSchema>

function readSaved(path: string): { formatVersion?: unknown } {
  try {
    return z.looseObject({}).parse(JSON.parse(readFileSync(path, 'utf8').trim()))
  } catch {
    return {}
  }
}

/** The user's settings and the places of the windows, kept in one small file. */
export class Preferences {
  values: Values
  readonly #path: string
  /** A newer release's file is neither read nor replaced. */
  readonly #isNewer: boolean

  constructor(path: string) {
    const saved = readSaved(path)
    this.#path = path
    this.#isNewer = typeof saved.formatVersion === 'number' && saved.formatVersion > FORMAT_VERSION
    this.values = preferencesSchema.parse(this.#isNewer ? {} : saved)
  }

  update(changes: Partial<Values>): void {
    const given = Object.entries<unknown>(changes).filter(([, value]) => value !== undefined)
    this.values = { ...this.values, ...Object.fromEntries(given) }
    if (this.#isNewer) return
    try {
      const staged = `${this.#path}.new`
      mkdirSync(dirname(staged), { recursive: true })
      writeFileSync(staged, JSON.stringify({ formatVersion: FORMAT_VERSION, ...this.values }, null, 2), { mode: 0o600 })
      renameSync(staged, this.#path)
    } catch (error) {
      // A full disk is a common cause of damaged logs, and must not keep anyone from opening them.
      console.error('The settings could not be saved and last only until the app quits.', error)
    }
  }
}
