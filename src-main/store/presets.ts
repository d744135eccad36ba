import { join } from 'node:path'
import { asArray, asObject, isText, valueAt, type JsonObject } from '#shared/json.ts'
import { CURRENT_VERSION } from '../log/log.ts'
import { patchFiles, patchRows } from './config.ts'
import { entriesOf, readJson } from './files.ts'

const SHIPPED = ['standard', 'ptc', 'minimal', 'cordis']
const PRESET_PLUGIN = '@deepseek-ai/dsh-agent-preset'

const manifestValues = (folder: string, path: string[]): string[] =>
  [valueAt(readJson(join(folder, 'package.json')) ?? null, path) ?? null].flat().filter(isText)

/** The patches of the plugins that are installed in a profile. */
const bundlePatches = (profile: string): string[] =>
  manifestValues(profile, ['dsh', 'profile', 'bundles']).flatMap((name) => {
    const bundle = join(profile, 'node_modules', name)
    return manifestValues(bundle, ['dsh', 'bundle', 'patch']).map((patch) => join(bundle, patch))
  })

/** Rows nest in an `insert`, and in the `config` of a group. */
function declaredIn({ name, config, insert }: JsonObject): string[] {
  if (name === PRESET_PLUGIN) return [asObject(config).id].filter(isText)
  return [...asArray(insert), ...asArray(config)].map(asObject).flatMap(declaredIn)
}

/**
 * The presets that a home's DSH offers a log of each format: those it ships, and those its patches declare. Builds
 * from before format v4 also took each folder in `.agent-presets` for one.
 */
export function presetsOf(home: string): (version: number) => string[] {
  const profiles = entriesOf(join(home, 'profiles')).map(({ name }) => join(home, 'profiles', name))
  const patches = [...patchFiles(home), ...profiles.flatMap(bundlePatches)]
  const declared = patches.flatMap((file) => patchRows(file, PRESET_PLUGIN)).flatMap(declaredIn)
  const current = [...new Set([...SHIPPED, ...declared])]
  const folders = entriesOf(join(home, '.agent-presets')).filter((entry) => !entry.isFile())
  const older = [...new Set([...current, ...folders.map(({ name }) => name)])]
  return (version) => (version < CURRENT_VERSION ? older : current)
}
