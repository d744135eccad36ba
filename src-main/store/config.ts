import { createRequire } from 'node:module'
import { homedir } from 'node:os'
import { isAbsolute, join, resolve } from 'node:path'
import { asArray, asObject, isText, type Json, type JsonObject } from '#shared/json.ts'
import { entriesOf, orNothing, readText } from './files.ts'
import { expandHome } from './home-path.ts'

const PATCH_NAME = 'cordis.patch.yml'
const STORAGE_ROW = 'session-persistence-jsonl'

export interface RootSetting {
  root: string
  /** Undefined when no patch sets it. */
  compressed?: boolean
}

/** The home's own patch, which wins, and then each profile's. */
export const patchFiles = (home: string): string[] => [
  join(home, PATCH_NAME),
  ...entriesOf(join(home, 'profiles')).map(({ name }) => join(home, 'profiles', name, PATCH_NAME)),
]

/** The rows of a patch, or none if it does not mention `word`. */
export function patchRows(file: string, word: string): JsonObject[] {
  const text = orNothing(() => readText(file))
  if (!text?.includes(word)) return []
  // Few homes have such a patch, and every command passes through here.
  const { parse } = createRequire(import.meta.url)('yaml') as typeof import('yaml')
  // A `!!js` expression is read as its text and never run.
  return asArray(orNothing(() => parse(text, { logLevel: 'error' }) as Json)).map(asObject)
}

function storageConfig(file: string): JsonObject {
  const rows = patchRows(file, STORAGE_ROW)
  const configs = rows.filter(({ id }) => id === STORAGE_ROW).map(({ config }) => asObject(config))
  return configs.reduce((earlier, later) => ({ ...earlier, ...later }), {})
}

function rootIn(home: string, value: Json | undefined): string | undefined {
  if (!isText(value)) return undefined
  const inHome = /^dshHomePath\(\s*(['"])([^'"]*)\1\s*\)$/.exec(value)?.[2]
  const root = inHome === undefined ? expandHome(value, homedir()) : join(home, inHome)
  return isAbsolute(root) ? resolve(root) : undefined
}

/** Every sessions root that the home's configuration names, and last the shipped one. */
export function rootsOf(home: string): RootSetting[] {
  const [own = {}, ...profiles] = patchFiles(home).map(storageConfig)
  const shipped = join(home, 'sessions')
  const settings = [{}, ...profiles].map((profile): RootSetting => {
    const { root, compression } = { ...profile, ...own }
    const known = compression === 'zstd' || compression === 'none'
    return { root: rootIn(home, root) ?? shipped, compressed: known ? compression === 'zstd' : undefined }
  })
  return [...Map.groupBy([...settings, { root: shipped }], ({ root }) => root)].map(([root, same]) => ({
    root,
    compressed: same.find(({ compressed }) => compressed !== undefined)?.compressed,
  }))
}
